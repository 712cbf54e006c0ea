package dev.skep.tables.format;

import dev.skep.columns.error.SkepException;
import dev.skep.formats.FileFormat;
import dev.skep.formats.FormatProvider;
import dev.skep.formats.parquet.ParquetFormat;
import dev.skep.formats.text.TextFormat;
import dev.skep.functions.FunctionContext;
import dev.skep.metastore.StorageDescriptor;
import dev.skep.metastore.StorageFormat;
import dev.skep.metastore.Table;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.Collectors;

/// Picks the reader and writer for what the catalog says about some files.
public final class FileFormats {
  /// Found on first use, so that text and Parquet tables never pay for the search.
  private static final class Providers {
    static final Map<String, FormatProvider> BY_NAME =
        ServiceLoader.load(FormatProvider.class, FileFormats.class.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get)
            .collect(Collectors.toUnmodifiableMap(FormatProvider::name, provider -> provider));
  }

  private FileFormats() {}

  /// Refuses a table whose folder holds more than plain data files.
  ///
  /// @param storage the table's own, or that of one of its partitions
  public static FileFormat of(Table table, StorageDescriptor storage, FunctionContext context) {
    requirePlainLayout(table);
    return of(storage.format(), table.parameters(), context);
  }

  /// @param tableProperties as in Hive, they win over those of the SerDe
  public static FileFormat of(
      StorageFormat format, Map<String, String> tableProperties, FunctionContext context) {
    Map<String, String> properties = new HashMap<>(context.settings());
    properties.putAll(format.serdeParameters());
    properties.putAll(tableProperties);
    StoredAs files =
        StoredAs.readBy(format.inputFormat())
            .orElseThrow(
                () -> SkepException.notSupported("The input format " + format.inputFormat()));
    String serde = Serdes.simpleName(format.serde());
    if (files == StoredAs.TEXTFILE && serde.equals("MultiDelimitSerDe")) {
      return TextFormat.multiDelimited(properties, context);
    }
    if (!serde.equals(Serdes.simpleName(files.serde()))) {
      throw SkepException.notSupported("The SerDe " + serde + " for " + files + " files");
    }
    return switch (files) {
      case TEXTFILE -> TextFormat.of(properties, context);
      case PARQUET -> ParquetFormat.of(properties, context.zone());
      case SEQUENCEFILE, RCFILE, ORC, AVRO, JSONFILE -> provider(files).create(properties, context);
    };
  }

  public static void requirePlainLayout(Table table) {
    Map<String, String> properties = table.parameters();
    String handler = properties.get("storage_handler");
    String layout =
        properties.getOrDefault("table_type", properties.get("spark.sql.sources.provider"));
    if (table.isSet("transactional")) {
      throw SkepException.notSupported("The transactional table " + table.name());
    }
    if (handler != null) {
      throw SkepException.notSupported("The storage handler " + handler + " of " + table.name());
    }
    if (layout != null && layout.matches("(?i)iceberg|delta|hudi")) {
      throw SkepException.notSupported("The " + layout + " table " + table.name());
    }
  }

  private static FormatProvider provider(StoredAs files) {
    FormatProvider provider = Providers.BY_NAME.get(files.name().toLowerCase(Locale.ROOT));
    if (provider == null) {
      throw SkepException.notSupported("The file format " + files);
    }
    return provider;
  }
}
