package dev.skep.session.command;

public record UseDatabase(String name) implements Command {
  @Override
  public Output run(StatementContext context) {
    context.session().use(context.catalog().database(name).name());
    return Output.NONE;
  }
}
