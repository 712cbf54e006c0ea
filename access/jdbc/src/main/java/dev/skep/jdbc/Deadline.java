package dev.skep.jdbc;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.session.Cancellation;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/// Cancels a statement whose time runs out before its last row has been computed.
final class Deadline {
  private final CompletableFuture<Boolean> passed = new CompletableFuture<>();

  /// @param seconds zero for no limit
  @SuppressWarnings("FutureReturnValueIgnored")
  Deadline(int seconds, Cancellation cancellation) {
    if (seconds > 0) {
      passed
          .completeOnTimeout(true, seconds, TimeUnit.SECONDS)
          .thenAccept(
              late -> {
                if (late) {
                  cancellation.cancel("The statement timed out after " + seconds + " s");
                }
              });
    }
  }

  void disarm() {
    passed.complete(false);
  }

  /// Disarms, since the statement is over.
  SQLException translate(SkepException failure) {
    disarm();
    return failure.code() == ErrorCode.CANCELLED && passed.join()
        ? new SQLTimeoutException(failure.getMessage(), "HYT00", failure.code().number(), failure)
        : Errors.translate(failure);
  }
}
