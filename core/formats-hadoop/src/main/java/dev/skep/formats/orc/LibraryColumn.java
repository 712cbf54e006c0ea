package dev.skep.formats.orc;

import dev.skep.columns.vector.Vector;
import java.io.IOException;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.TreeReaderFactory;
import org.apache.orc.impl.TypeUtils;
import org.apache.orc.impl.reader.tree.TypeReader;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;

/// A column of any type, decoded by the library.
final class LibraryColumn implements StripeColumn {
  private final VectorizedRowBatch allRows = new VectorizedRowBatch(0, 0);
  private final TypeReader reader;
  private final ColumnVector stored;
  private final ColumnDecoder decoder;

  LibraryColumn(
      Stripe stripe, TypeDescription node, TreeReaderFactory.Context context, ColumnDecoder decoder)
      throws IOException {
    this.decoder = decoder;
    reader = TreeReaderFactory.createTreeReader(node, context);
    reader.startStripe(stripe, TypeReader.ReadPhase.ALL);
    stored = TypeUtils.createColumn(node, TypeDescription.RowBatchVersion.USE_DECIMAL64, 1);
  }

  @Override
  public Vector next(int span, int[] rows, int count) throws IOException {
    stored.reset();
    stored.ensureSize(span, false);
    reader.nextVector(stored, null, span, allRows, TypeReader.ReadPhase.ALL);
    Vector all = decoder.decode(stored, count == 0 ? 0 : span);
    return count == span ? all : all.select(rows, count);
  }
}
