package dev.skep.formats.orc;

import dev.skep.formats.FileFormat;
import dev.skep.formats.FormatProvider;
import dev.skep.functions.FunctionContext;
import java.util.Map;

public final class OrcProvider implements FormatProvider {
  @Override
  public String name() {
    return "orc";
  }

  @Override
  public FileFormat create(Map<String, String> properties, FunctionContext context) {
    return OrcFormat.of(properties, context.zone());
  }
}
