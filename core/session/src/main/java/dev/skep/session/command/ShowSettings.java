package dev.skep.session.command;

import dev.skep.session.settings.Secrets;
import dev.skep.session.settings.Setting;
import dev.skep.session.settings.SettingTable;
import dev.skep.session.settings.Settings;
import dev.skep.session.settings.Variables;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// `SET name` shows one value, `SET` those that were set, and `SET -v` the defaults too.
record ShowSettings(@Nullable String name, boolean withDefaults) implements Command {
  @Override
  public Output run(StatementContext context) {
    Settings settings = context.settings();
    Variables variables = context.session().variables();
    if (name != null) {
      Optional<String> value = variables.find(name, settings);
      return Output.lines(
          "set", List.of(value.map(found -> line(name, found)).orElse(name + " is undefined")));
    }
    SortedMap<String, String> shown = new TreeMap<>(settings.explicit());
    if (withDefaults) {
      for (Setting setting : SettingTable.all()) {
        settings.find(setting.key()).ifPresent(value -> shown.put(setting.key(), value));
      }
    }
    return Output.lines(
        "set",
        Stream.concat(shown.entrySet().stream(), variables.all().entrySet().stream())
            .map(entry -> line(entry.getKey(), entry.getValue()))
            .toList());
  }

  private static String line(String name, String value) {
    return name + "=" + Secrets.mask(name, value);
  }
}
