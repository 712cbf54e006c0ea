package dev.skep.formats.parquet.footer;

import dev.skep.formats.parquet.encoding.Malformed;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/// Builds the tree that a footer lists depth first.
final class SchemaParser {
  private static final int MAX_DEPTH = 500;

  private final Iterator<SchemaElement> elements;
  private int leaves;

  SchemaParser(List<SchemaElement> elements) {
    this.elements = elements.iterator();
  }

  SchemaNode root() {
    SchemaElement root = next();
    return new SchemaNode(root, children(root, 0, 0, 0), 0, 0, 0);
  }

  int leaves() {
    return leaves;
  }

  private List<SchemaNode> children(
      SchemaElement group, int definition, int repetition, int depth) {
    Malformed.unless(depth <= MAX_DEPTH, "its schema is over " + MAX_DEPTH + " levels deep");
    List<SchemaNode> children = new ArrayList<>();
    for (int i = 0; i < group.getNum_children(); i++) {
      SchemaElement element = next();
      Malformed.unless(
          element.getType() != Type.FIXED_LEN_BYTE_ARRAY || element.getType_length() > 0,
          "its schema has values of no length");
      FieldRepetitionType kind = element.getRepetition_type();
      int present = definition + (kind == FieldRepetitionType.REQUIRED ? 0 : 1);
      int repeats = repetition + (kind == FieldRepetitionType.REPEATED ? 1 : 0);
      int first = leaves;
      SchemaNode child =
          new SchemaNode(
              element, children(element, present, repeats, depth + 1), present, repeats, first);
      leaves += child.isLeaf() ? 1 : 0;
      children.add(child);
    }
    return children;
  }

  private SchemaElement next() {
    Malformed.unless(elements.hasNext(), "its schema is incomplete");
    return elements.next();
  }
}
