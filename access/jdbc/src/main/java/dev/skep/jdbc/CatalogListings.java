package dev.skep.jdbc;

import dev.skep.columns.type.CharType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Field;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.VarcharType;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Batch;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionRegistry;
import dev.skep.metastore.CatalogReader;
import dev.skep.metastore.Column;
import dev.skep.metastore.Constraint;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableName;
import dev.skep.session.command.Output;
import dev.skep.session.inspect.NamePattern;
import java.sql.DatabaseMetaData;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The results of `DatabaseMetaData`, with the columns that JDBC lays down.
final class CatalogListings {
  private CatalogListings() {}

  static Output empty(String labels) {
    return listing(labels, Stream.of());
  }

  static Output schemas(CatalogReader catalog, @Nullable String pattern) {
    return listing(
        "TABLE_SCHEM TABLE_CATALOG",
        catalog.databaseNames().stream()
            .filter(NamePattern.like(pattern))
            .map(CatalogListings::row));
  }

  static Output tableTypes() {
    return listing("TABLE_TYPE", Stream.of(row("TABLE"), row("VIEW")));
  }

  static Output tables(
      CatalogReader catalog,
      @Nullable String schemas,
      @Nullable String tables,
      String @Nullable [] types) {
    return listing(
        "TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME SELF_REFERENCING_COL_NAME REF_GENERATION",
        find(catalog, schemas, tables)
            .filter(table -> types == null || Arrays.asList(types).contains(typeOf(table)))
            .sorted(Comparator.comparing(CatalogListings::typeOf))
            .map(
                table ->
                    row(
                        null,
                        table.name().database(),
                        table.name().table(),
                        typeOf(table),
                        table.parameters().get(Table.COMMENT))));
  }

  static Output columns(
      CatalogReader catalog,
      @Nullable String schemas,
      @Nullable String tables,
      @Nullable String columns) {
    Predicate<String> wanted = NamePattern.like(columns);
    return listing(
        """
        TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME #DATA_TYPE TYPE_NAME #COLUMN_SIZE #BUFFER_LENGTH
        #DECIMAL_DIGITS #NUM_PREC_RADIX #NULLABLE REMARKS COLUMN_DEF #SQL_DATA_TYPE #SQL_DATETIME_SUB
        #CHAR_OCTET_LENGTH #ORDINAL_POSITION IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE
        #SOURCE_DATA_TYPE IS_AUTOINCREMENT IS_GENERATEDCOLUMN""",
        find(catalog, schemas, tables)
            .flatMap(
                table -> {
                  List<Column> all = table.columns();
                  return IntStream.range(0, all.size())
                      .filter(i -> wanted.test(all.get(i).name()))
                      .mapToObj(i -> describe(table, all.get(i), i + 1));
                }));
  }

  static Output primaryKeys(CatalogReader catalog, TableName name) {
    return listing(
        "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME #KEY_SEQ PK_NAME",
        catalog.findTable(name).stream()
            .flatMap(table -> table.constraints().stream())
            .filter(key -> key.kind() == Constraint.Kind.PRIMARY_KEY)
            .flatMap(
                key ->
                    key.columns().stream()
                        .sorted()
                        .map(
                            column ->
                                row(
                                    null,
                                    name.database(),
                                    name.table(),
                                    column,
                                    key.columns().indexOf(column) + 1,
                                    key.name()))));
  }

  static Output functions(@Nullable String pattern) {
    FunctionRegistry registry = FunctionRegistry.builtIn();
    return listing(
        "FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS #FUNCTION_TYPE SPECIFIC_NAME",
        registry.names().stream()
            .filter(NamePattern.like(pattern))
            .map(
                name -> {
                  FunctionDefinition function = registry.get(name);
                  int kind =
                      function instanceof FunctionDefinition.Table
                          ? DatabaseMetaData.functionReturnsTable
                          : DatabaseMetaData.functionNoTable;
                  return row(null, null, name, function.help().description(), kind, name);
                }));
  }

  static Output types() {
    Stream<DataType> widest =
        Stream.of(
            new DecimalType(DecimalType.MAX_PRECISION, DecimalType.MAX_PRECISION),
            new CharType(CharType.MAX_LENGTH),
            new VarcharType(VarcharType.MAX_LENGTH));
    return listing(
        """
        TYPE_NAME #DATA_TYPE #PRECISION LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS #NULLABLE
        #CASE_SENSITIVE #SEARCHABLE #UNSIGNED_ATTRIBUTE #FIXED_PREC_SCALE #AUTO_INCREMENT LOCAL_TYPE_NAME
        #MINIMUM_SCALE #MAXIMUM_SCALE #SQL_DATA_TYPE #SQL_DATETIME_SUB #NUM_PREC_RADIX""",
        Stream.concat(Arrays.stream(Primitive.values()), widest)
            .map(JdbcType::of)
            .sorted(Comparator.comparingInt(JdbcType::code))
            .map(CatalogListings::describe));
  }

  private static List<@Nullable Object> describe(JdbcType type) {
    boolean isText = type.javaClass() == String.class;
    String quote = isText ? "'" : null;
    return row(
        type.name().toUpperCase(Locale.ROOT),
        type.code(),
        type.precision(),
        quote,
        quote,
        null,
        DatabaseMetaData.typeNullable,
        isText ? 1 : 0,
        DatabaseMetaData.typeSearchable,
        0,
        0,
        0,
        null,
        0,
        type.scale(),
        null,
        null,
        radix(type));
  }

  private static List<@Nullable Object> describe(Table table, Column column, int position) {
    JdbcType type = JdbcType.of(column.type());
    return row(
        null,
        table.name().database(),
        table.name().table(),
        column.name(),
        type.code(),
        column.typeName().toUpperCase(Locale.ROOT),
        type.precision(),
        null,
        type.scale(),
        radix(type),
        DatabaseMetaData.columnNullable,
        column.comment(),
        null,
        null,
        null,
        null,
        position,
        "YES",
        null,
        null,
        null,
        null,
        "NO",
        "NO");
  }

  private static @Nullable Integer radix(JdbcType type) {
    return type.isNumber() ? 10 : null;
  }

  private static String typeOf(Table table) {
    return table.isView() ? "VIEW" : "TABLE";
  }

  private static Stream<Table> find(
      CatalogReader catalog, @Nullable String schemas, @Nullable String tables) {
    Predicate<String> wanted = NamePattern.like(tables);
    return catalog.databaseNames().stream()
        .filter(NamePattern.like(schemas))
        .flatMap(
            database ->
                catalog.tableNames(database).stream()
                    .filter(wanted)
                    .map(table -> new TableName(database, table)))
        .flatMap(name -> catalog.findTable(name).stream());
  }

  private static List<@Nullable Object> row(@Nullable Object... cells) {
    List<@Nullable Object> row = new ArrayList<>();
    Collections.addAll(row, cells);
    row.replaceAll(cell -> cell instanceof Integer number ? (Object) number.longValue() : cell);
    return row;
  }

  /// @param labels a `#` marks a column of INT; the others are STRING
  /// @param rows NULL where they end early
  private static Output listing(String labels, Stream<List<@Nullable Object>> rows) {
    List<Field> columns =
        Arrays.stream(labels.split("\\s", -1))
            .map(
                label ->
                    label.startsWith("#")
                        ? new Field(label.substring(1), Primitive.INT)
                        : new Field(label, Primitive.STRING))
            .toList();
    List<List<@Nullable Object>> full = rows.toList();
    full.forEach(row -> row.addAll(Collections.nCopies(columns.size() - row.size(), null)));
    Queue<Batch> batches = new ArrayDeque<>(List.of(Values.toBatch(Field.types(columns), full)));
    return Output.rows(columns, batches::poll);
  }
}
