package dev.skep.session.files;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.session.catalog.Guards;
import dev.skep.session.command.Command;
import dev.skep.session.command.Output;
import dev.skep.session.command.StatementContext;
import java.util.List;

/// `dfs`: Hadoop's shell commands for files, on the warehouse's stores.
///
/// @param words the sub-command, its options and its paths
public record Dfs(List<String> words) implements Command {
  private static final String COMMANDS =
      "-ls, -cat, -du, -count, -test, -mkdir, -touchz, -put, -get, -cp, -mv, -rm or -rmdir";

  @Override
  public Output run(StatementContext context) {
    Viewing view = new Viewing(context);
    Editing edit = new Editing(context);
    String name = words.isEmpty() ? "" : words.getFirst();
    return switch (name) {
      case "-ls" -> view.list(parse(context, 1, "-R", "-d", "-C"));
      case "-cat" -> view.print(parse(context, 1));
      case "-du" -> view.sizes(parse(context, 1, "-s"));
      case "-count" -> view.count(parse(context, 1));
      case "-test" -> view.test(parse(context, 1, "-e", "-d", "-f"));
      case "-mkdir" -> edit.makeFolders(parse(context, 1, "-p"));
      case "-touchz" -> edit.touch(parse(context, 1));
      case "-put", "-copyFromLocal" -> edit.copy(parse(context, 2, "-f"), true, false);
      case "-get", "-copyToLocal" -> edit.copy(parse(context, 2, "-f"), false, true);
      case "-cp" -> edit.copy(parse(context, 2, "-f"), false, false);
      case "-mv" -> edit.move(parse(context, 2));
      case "-rm" -> {
        Request request = parse(context, 1, "-r", "-R", "-f", "-skipTrash");
        yield edit.remove(request, request.has("-r") || request.has("-R"));
      }
      case "-rmr" -> edit.remove(parse(context, 1, "-f", "-skipTrash"), true);
      case "-rmdir" -> edit.removeEmpty(parse(context, 1));
      default ->
          throw new SkepException(
              ErrorCode.NOT_SUPPORTED,
              "'dfs %s' is not supported; use %s".formatted(name, COMMANDS));
    };
  }

  private Request parse(StatementContext context, int leastPaths, String... known) {
    List<String> options = words.stream().skip(1).takeWhile(word -> word.startsWith("-")).toList();
    List<String> paths = words.subList(1 + options.size(), words.size());
    for (String word : words.subList(1, words.size())) {
      if (word.startsWith("-") && (!List.of(known).contains(word) || paths.contains(word))) {
        throw Guards.invalid(
            "dfs %s does not take %s there; before its paths it takes %s",
            words.getFirst(), word, known.length == 0 ? "no option" : String.join(", ", known));
      }
    }
    if (paths.size() < leastPaths) {
      throw Guards.invalid(
          "dfs %s needs %s",
          words.getFirst(), leastPaths == 1 ? "a path" : "a source and a target");
    }
    return new Request(context, options, paths);
  }
}
