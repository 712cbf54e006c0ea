package dev.skep.formats.orc;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Layout;
import dev.skep.columns.type.Primitive;
import dev.skep.formats.parquet.types.StoredTimes;
import dev.skep.formats.schema.Conversion;
import java.io.IOException;
import org.apache.orc.OrcProto;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.TreeReaderFactory;

/// Chooses who decodes a column: Skep for the commonest types in today's encodings, and the library
/// for all else.
final class StripeColumns {
  private StripeColumns() {}

  /// @param position in the table's schema, of a column that the file has
  static StripeColumn open(Stripe stripe, FileColumns columns, int position) throws IOException {
    Tail tail = columns.tail();
    TypeDescription node = tail.columns().get(columns.find(position));
    int id = node.getId();
    DataType own = OrcTypes.ofLeaf(node).orElse(Primitive.VOID);
    DataType type = columns.schema().get(position).type();
    OrcProto.ColumnEncoding.Kind encoding = stripe.getEncoding(id).getKind();
    if (encoding == OrcProto.ColumnEncoding.Kind.DICTIONARY_V2 && own.isText()) {
      return new DictionaryColumn(stripe, id, columns.conversion(position, own));
    }
    if (encoding == OrcProto.ColumnEncoding.Kind.DIRECT_V2) {
      if (own.layout() == Layout.BYTES) {
        return new BytesColumn(stripe, id, type, columns.conversion(position, own));
      }
      if (own == Primitive.DATE || (own.isIntegral() && own != Primitive.TINYINT)) {
        Conversion calendar =
            own == Primitive.DATE && !tail.proleptic()
                ? StoredTimes::fromHybridDays
                : Conversion.NONE;
        return new IntegerColumn(
            stripe, id, type, calendar.then(columns.conversion(position, own)));
      }
      if (own instanceof DecimalType decimal
          && !decimal.isWide()
          && !TreeReaderFactory.isDecimalAsLong(tail.version(), decimal.precision())) {
        return new NarrowDecimalColumn(
            stripe, id, decimal, type, columns.conversion(position, own));
      }
    }
    return new LibraryColumn(stripe, node, tail.readerContext(), columns.decoder(position));
  }
}
