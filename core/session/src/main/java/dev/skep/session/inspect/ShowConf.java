package dev.skep.session.inspect;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.session.command.Command;
import dev.skep.session.command.Output;
import dev.skep.session.command.StatementContext;
import dev.skep.session.settings.Setting;
import dev.skep.session.settings.SettingTable;
import java.util.List;

/// A setting's default, type and meaning.
record ShowConf(String key) implements Command {
  @Override
  public Output run(StatementContext context) {
    Setting setting =
        SettingTable.find(key)
            .orElseThrow(
                () ->
                    new SkepException(
                        ErrorCode.INVALID_SETTING,
                        "The setting " + key + " is unknown" + SettingTable.suggestionFor(key)));
    String meaning =
        setting.treatment() == Setting.Treatment.IGNORED ? "Has no effect." : setting.meaning();
    String type = setting.fallback().matches("true|false") ? "BOOLEAN" : "STRING";
    return Output.table("default type desc", List.of(List.of(setting.fallback(), type, meaning)));
  }
}
