package dev.skep.session.transfer;

import dev.skep.columns.error.SkepException;
import dev.skep.hiveql.tree.Transfer;
import dev.skep.session.command.Command;

/// Picks the command for a statement that moves rows or files.
public final class Transfers {
  private Transfers() {}

  public static Command of(Transfer statement) {
    return switch (statement) {
      case Transfer.Insert insert -> new Insert(insert);
      case Transfer.Load load -> new LoadData(load);
      case Transfer.Export _ -> throw SkepException.notSupported("EXPORT");
      case Transfer.Import _ -> throw SkepException.notSupported("IMPORT");
    };
  }
}
