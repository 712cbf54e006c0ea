// Expressions, types and names. Operators are read as flat chains, which TermBuilder arranges by
// precedence, so that a long chain costs no stack.
parser grammar Terms;

expression: conjunction (OR conjunction)*;

conjunction: predicate (AND predicate)*;

predicate: NOT* arithmetic test*;

test
    : comparison arithmetic                                 # compareTest
    | comparison quantifier=(ALL | ANY | SOME) subquery     # quantifiedTest
    | NOT? LIKE quantifier=(ALL | ANY) tuple                # likeManyTest
    | NOT? operator=(LIKE | RLIKE | REGEXP) arithmetic      # likeTest
    | NOT? BETWEEN low=arithmetic AND high=arithmetic       # betweenTest
    | NOT? IN (tuple | subquery)                            # inTest
    | IS NOT? truth=(NULL | UNKNOWN | TRUE | FALSE)         # isTest
    | IS NOT? DISTINCT FROM arithmetic                      # distinctTest
    ;

comparison: EQUAL | NOT_EQUAL | NULL_SAFE_EQUAL | LESS | LESS_OR_EQUAL | GREATER | GREATER_OR_EQUAL;

arithmetic
    : operand
      (operators+=(CARET | STAR | SLASH | PERCENT_SIGN | DIV | PLUS | DASH | CONCATENATION | AMPERSAND | BAR) operand)*
    ;

operand: signs+=(PLUS | DASH | TILDE)* primary suffix*;

suffix
    : DOT IDENTIFIER call?
    | DOT STAR
    | OPEN_BRACKET expression CLOSE_BRACKET
    ;

primary
    : INTERVAL? (amount=(NUMBER | STRING) | OPEN amount=(NUMBER | STRING) CLOSE) intervalUnit  # intervalLiteral
    | INTERVAL (OPEN expression CLOSE | DASH NUMBER) intervalUnit                              # intervalOfTerm
    | literal                                                                                  # constant
    | identifier call?                                                                         # nameOrCall
    | tuple                                                                                    # parenthesised
    | subquery                                                                                 # scalarSubquery
    | EXISTS subquery                                                                          # exists
    | CAST OPEN expression AS dataType (FORMAT STRING)? CLOSE                                  # cast
    | CASE subject=expression? arm+ (ELSE otherwise=expression)? END                           # caseTerm
    | STAR                                                                                     # star
    | QUESTION_MARK                                                                            # parameter
    ;

arm: WHEN condition=expression THEN result=expression;

literal
    : NUMBER
    | STRING+
    | CHARSET_NAME encoded=(STRING | HEXADECIMAL)
    | identifier STRING
    | NULL
    | TRUE
    | FALSE
    ;

intervalUnit: first=(YEAR | MONTH | DAY | HOUR | MINUTE | SECOND) (TO last=(MONTH | SECOND))?;

tuple: OPEN expressions CLOSE;

expressions: expression (COMMA expression)*;

// Holds the keywords of EXTRACT, FLOOR, SUBSTRING and TRIM too; CallBuilder checks whose they are.
call
    : OPEN (DISTINCT | ALL)? side=(LEADING | TRAILING | BOTH)? expressions?
      (FROM from=expression (FOR length=expression)? | TO unit=identifier)? nullTreatment? CLOSE
      (WITHIN GROUP OPEN ORDER BY sortItems CLOSE)? (nullTreatment? OVER window)?
    ;

nullTreatment: (IGNORE | RESPECT) NULLS;

window: identifier | OPEN bareName? partitioning frame? CLOSE;

partitioning
    : CLUSTER BY cluster=expressions
    | (PARTITION BY partition=expressions)? (ORDER BY sortItems)?
    | DISTRIBUTE BY partition=expressions (SORT BY sortKeys)?
    | SORT BY sortKeys
    ;

frame: unit=(ROWS | RANGE) (BETWEEN first=bound AND last=bound | first=bound);

bound: (UNBOUNDED | NUMBER) (PRECEDING | FOLLOWING) | CURRENT ROW;

sortKeys: sortItems | OPEN sortItems CLOSE;

sortItems: sortItem (COMMA sortItem)*;

sortItem: expression (ASC | DESC)? (NULLS (FIRST | LAST))?;

dataType
    : identifier (PRECISION | WITH LOCAL TIME ZONE)?
      (OPEN NUMBER (COMMA NUMBER)? CLOSE | LESS typeArgument (COMMA typeArgument)* GREATER)?
    ;

typeArgument: (identifier COLON)? dataType comment?;

comment: COMMENT STRING;

identifiers: OPEN identifier (COMMA identifier)* CLOSE;

// The words added here may follow an expression or a table, so they are an alias only after AS.
identifier
    : bareName
    | ANTI | CROSS | DIV | END | FOR | FULL | GROUP | INNER | LATERAL | LEFT | MINUS | NATURAL | ORDER | OUTER | OVER
    | PARTITION | QUALIFY | RANGE | REGEXP | RIGHT | ROWS | TABLESAMPLE | TO | USING | WINDOW
    ;

bareName
    : ~( NUMBER | STRING | HEXADECIMAL | CHARSET_NAME | HINT
       | OPEN | OPEN_QUERY | CLOSE | OPEN_BRACKET | CLOSE_BRACKET | COMMA | DOT | COLON | SEMICOLON | QUESTION_MARK
       | EQUAL | NOT_EQUAL | NULL_SAFE_EQUAL | LESS | LESS_OR_EQUAL | GREATER | GREATER_OR_EQUAL
       | PLUS | DASH | STAR | SLASH | PERCENT_SIGN | CARET | AMPERSAND | BAR | CONCATENATION | TILDE
       // Reserved words
       | ALL | AND | AS | BETWEEN | BOTH | BY | CASE | CAST | DISTINCT | ELSE | EXCEPT | EXISTS | FALSE | FROM
       | HAVING | IN | INSERT | INTERSECT | IS | JOIN | LEADING | LIKE | NOT | NULL | ON | OR | RLIKE | SELECT
       | TABLE | THEN | TRAILING | TRUE | UNION | VALUES | WHEN | WHERE | WITH
       // The words that identifier adds
       | ANTI | CROSS | DIV | END | FOR | FULL | GROUP | INNER | LATERAL | LEFT | MINUS | NATURAL | ORDER | OUTER | OVER
       | PARTITION | QUALIFY | RANGE | REGEXP | RIGHT | ROWS | TABLESAMPLE | TO | USING | WINDOW
       )
    ;
