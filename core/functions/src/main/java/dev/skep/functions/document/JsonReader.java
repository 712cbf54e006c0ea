package dev.skep.functions.document;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.CharType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Field;
import dev.skep.columns.type.MapType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import dev.skep.columns.type.UnionType;
import dev.skep.columns.type.VarcharType;
import dev.skep.columns.vector.ArrayBuilder;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.StructBuilder;
import dev.skep.columns.vector.Vector;
import dev.skep.columns.vector.VectorBuilder;
import dev.skep.functions.FunctionContext;
import dev.skep.functions.cast.Casts;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.text.Ascii;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;

/// `json_read`: JSON as a value of a given type. It gathers every leaf as text and leaves the rest
/// to a cast. For one thread.
final class JsonReader implements Kernel {
  private final JsonDocument document = new JsonDocument();
  private final JsonText text = new JsonText(document);
  private final Bytes view = new Bytes();
  private final DataType shape;
  private final Kernel gathering;
  private final Kernel cast;

  JsonReader(DataType type, FunctionContext context) {
    shape = withTextLeaves(type);
    gathering = Kernel.strictRows(shape, this::readRow);
    cast = Casts.kernel(shape, type, context);
  }

  @Override
  public Vector apply(Vector[] arguments, int size) {
    return cast.apply(new Vector[] {gathering.apply(arguments, size)}, size);
  }

  private static DataType withTextLeaves(DataType type) {
    return switch (type) {
      case ArrayType array -> new ArrayType(withTextLeaves(array.element()));
      case MapType map -> new MapType(Primitive.STRING, withTextLeaves(map.value()));
      case StructType struct ->
          new StructType(
              struct.fields().stream()
                  .map(field -> new Field(field.name(), withTextLeaves(field.type())))
                  .toList());
      case UnionType _ -> throw SkepException.notSupported("A union in json_read");
      case Primitive _, DecimalType _, CharType _, VarcharType _ -> Primitive.STRING;
    };
  }

  private void readRow(Vector[] arguments, int row, VectorBuilder out) {
    Bytes json = arguments[0].getBytes(row, view);
    if (Ascii.trimStart(json.data(), json.start(), json.end()) == json.end()) {
      out.appendNull();
    } else if (document.parse(json)) {
      read(JsonDocument.ROOT, shape, out);
    } else {
      throw invalid("text that is not JSON; get_json_object gives NULL for such text");
    }
  }

  private void read(int value, DataType type, VectorBuilder out) {
    if (document.isNull(value)) {
      out.appendNull();
      return;
    }
    switch (type) {
      case ArrayType array -> readArray(require(value, '[', "an array"), array, (ArrayBuilder) out);
      case MapType map -> readMap(require(value, '{', "an object"), map, (ArrayBuilder) out);
      case StructType struct ->
          readStruct(require(value, '{', "an object"), struct, (StructBuilder) out);
      default -> readLeaf(value, (BytesBuilder) out);
    }
  }

  /// A number keeps all its digits, for a DECIMAL may want them.
  private void readLeaf(int value, BytesBuilder out) {
    if (document.kind(value) == '-' || Ascii.isDigit(document.kind(value))) {
      out.append(document.source(value, view));
    } else {
      text.append(value, out);
    }
  }

  private void readArray(int array, ArrayType type, ArrayBuilder out) {
    for (int at = array + 1; at < document.successor(array); at = document.successor(at)) {
      read(at, type.element(), out.elements());
    }
    out.endValue();
  }

  private void readMap(int object, MapType type, ArrayBuilder out) {
    StructBuilder entries = (StructBuilder) out.elements();
    members(object, UnaryOperator.identity())
        .forEach(
            (key, value) -> {
              ((BytesBuilder) entries.field(0)).append(key);
              read(value, type.value(), entries.field(1));
              entries.endValue();
            });
    out.endValue();
  }

  private void readStruct(int object, StructType type, StructBuilder out) {
    Map<String, Integer> members = members(object, key -> key.toLowerCase(Locale.ROOT));
    for (int i = 0; i < type.fields().size(); i++) {
      Field field = type.fields().get(i);
      Integer value = members.remove(field.name().toLowerCase(Locale.ROOT));
      read(value == null ? JsonDocument.ABSENT : value, field.type(), out.field(i));
    }
    if (!members.isEmpty()) {
      throw invalid("the keys " + members.keySet() + ", which its type lacks; add them to it");
    }
    out.endValue();
  }

  private Map<String, Integer> members(int object, UnaryOperator<String> naming) {
    Map<String, Integer> members = new LinkedHashMap<>();
    for (int key = object + 1;
        key < document.successor(object);
        key = document.successor(key + 1)) {
      members.put(naming.apply(JsonText.unescape(document.source(key, view))), key + 1);
    }
    return members;
  }

  private int require(int value, char kind, String what) {
    if (document.kind(value) != kind) {
      throw invalid("another kind of value where its type calls for " + what);
    }
    return value;
  }

  private static SkepException invalid(String what) {
    return new SkepException(ErrorCode.INVALID_VALUE, "json_read was given " + what);
  }
}
