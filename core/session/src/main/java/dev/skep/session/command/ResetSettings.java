package dev.skep.session.command;

import dev.skep.session.settings.Settings;
import dev.skep.session.settings.Variables;
import java.util.List;

/// Gives settings the values that the session began with; no keys means all of them.
record ResetSettings(List<String> keys) implements Command {
  @Override
  public Output run(StatementContext context) {
    SessionState session = context.session();
    Settings settings = keys.isEmpty() ? session.initialSettings() : session.settings();
    for (String key : keys) {
      settings = settings.withValueFrom(session.initialSettings(), Variables.settingKey(key));
    }
    session.configure(settings);
    return Output.NONE;
  }
}
