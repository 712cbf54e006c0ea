package dev.skep.session.catalog;

import dev.skep.columns.error.SkepException;
import dev.skep.hiveql.tree.FormatClause;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.StorageFormat;
import dev.skep.session.settings.SettingTable;
import dev.skep.session.settings.Settings;
import dev.skep.tables.format.Serdes;
import dev.skep.tables.format.StoredAs;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;

/// Works out what ROW FORMAT and STORED AS say.
public final class FormatClauses {
  private static final Set<String> OTHER_OUTPUT_FORMATS =
      Set.of("IgnoreKeyTextOutputFormat", "TextOutputFormat", "SequenceFileOutputFormat");

  private FormatClauses() {}

  /// @param fallback what holds where the clause is silent
  public static StorageFormat resolve(
      FormatClause clause, StorageFormat fallback, Settings settings) {
    FormatClause.StoredAs stored = clause.storedAs();
    StorageFormat format = stored == null ? fallback : resolve(stored, settings);
    String serde = clause.serde();
    if (serde != null) {
      format = format.withSerde(Serdes.requireKnown(serde));
    }
    Map<String, String> properties =
        Parameters.with(Map.of("serialization.format", "1"), format.serdeParameters());
    return format.withSerdeParameters(Parameters.with(properties, clause.serdeProperties()));
  }

  public static StorageFormat resolve(FormatClause.StoredAs clause, Settings settings) {
    return switch (clause) {
      case FormatClause.NamedFormat(String name) -> named(name, settings);
      case FormatClause.FormatClasses classes -> {
        String input = classes.inputFormat();
        StoredAs files =
            StoredAs.readBy(input)
                .orElseThrow(() -> SkepException.notSupported("The input format " + input));
        String serde = classes.serde();
        yield new StorageFormat(
            serde == null ? files.serde() : Serdes.requireKnown(serde),
            input,
            requireKnownOutput(classes.outputFormat()),
            Map.of(),
            null);
      }
    };
  }

  public static StorageFormat named(String name, Settings settings) {
    StoredAs stored = StoredAs.named(name);
    return stored == StoredAs.RCFILE
        ? stored.format().withSerde(Serdes.requireKnown(settings.get(SettingTable.RCFILE_SERDE)))
        : stored.format();
  }

  private static String requireKnownOutput(String outputFormat) {
    if (!OTHER_OUTPUT_FORMATS.contains(Serdes.simpleName(outputFormat))
        && Arrays.stream(StoredAs.values())
            .noneMatch(stored -> outputFormat.equals(stored.format().outputFormat()))) {
      throw SkepException.notSupported("The output format " + outputFormat);
    }
    return outputFormat;
  }
}
