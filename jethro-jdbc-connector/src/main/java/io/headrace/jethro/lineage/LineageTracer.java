package io.headrace.jethro.lineage;

import io.headrace.jethro.database.ResultColumn;
import io.headrace.jethro.lineage.Lineage.InputColumn;
import io.headrace.jethro.lineage.Lineage.Use;
import io.headrace.jethro.lineage.Relation.Output;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.sf.jsqlparser.JSQLParserException;
import net.sf.jsqlparser.expression.Alias;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.AllTableColumns;
import net.sf.jsqlparser.statement.select.FromItem;
import net.sf.jsqlparser.statement.select.Join;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.SelectItem;
import net.sf.jsqlparser.statement.select.SetOperationList;
import net.sf.jsqlparser.statement.select.WithItem;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Traces each column of a query's result to the table columns that it is made from. */
public final class LineageTracer {
    private static final Logger LOG = LoggerFactory.getLogger(LineageTracer.class);

    private final Function<String, List<String>> columnsOfTable;
    private final Set<String> tables = new LinkedHashSet<>();
    private final Set<InputColumn> influences = new LinkedHashSet<>();
    private final Map<String, List<Output>> namedQueries = new HashMap<>();

    private LineageTracer(Function<String, List<String>> columnsOfTable) {
        this.columnsOfTable = columnsOfTable;
    }

    /**
     * Gives plain fields for SQL that it cannot follow, as lineage must never fail an import.
     *
     * @param columnsOfTable asks the database, given a table's name as the query spells it
     */
    public static Lineage trace(
            String sql,
            List<ResultColumn> columns,
            List<String> fieldNames,
            Function<String, List<String>> columnsOfTable) {
        var tracer = new LineageTracer(columnsOfTable);
        try {
            List<Output> outputs = tracer.outputs((Select) CCJSqlParserUtil.parse(sql), List.of());
            if (outputs.size() == columns.size()) {
                return new Lineage(
                        List.copyOf(tracer.tables),
                        fields(columns, fieldNames, i -> outputs.get(i).inputs()),
                        List.copyOf(tracer.influences));
            }
        } catch (CancellationException e) {
            throw e;
        } catch (JSQLParserException | RuntimeException e) {
            LOG.debug("Could not trace the query", e);
        }
        LOG.info("The import query could not be traced to its tables, so its lineage lists fields only");
        return new Lineage(List.of(), fields(columns, fieldNames, i -> List.of()), List.of());
    }

    private static List<Lineage.Field> fields(
            List<ResultColumn> columns, List<String> names, IntFunction<List<InputColumn>> inputs) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> new Lineage.Field(
                        names.get(i),
                        columns.get(i).typeName(),
                        inputs.apply(i).stream().distinct().toList()))
                .toList();
    }

    private List<Output> outputs(Select select, List<List<Relation>> outer) {
        for (WithItem<?> item : orEmpty(select.getWithItemsList())) {
            List<String> names = orEmpty(item.getWithItemList()).stream()
                    .map(LineageTracer::nameOf)
                    .toList();
            namedQueries.put(
                    item.getUnquotedAliasName().toLowerCase(Locale.ROOT),
                    renamed(outputs(item.getSelect(), outer), names));
        }
        if (select instanceof ParenthesedSelect inner) {
            return outputs(inner.getSelect(), outer);
        }
        if (select instanceof SetOperationList union) {
            return union.getSelects().stream()
                    .map(branch -> outputs(branch, outer))
                    .reduce(LineageTracer::united)
                    .orElseThrow();
        }
        return plainOutputs((PlainSelect) select, outer);
    }

    private List<Output> plainOutputs(PlainSelect select, List<List<Relation>> outer) {
        List<Relation> relations = new ArrayList<>();
        List<List<Relation>> scopes =
                Stream.concat(Stream.of(relations), outer.stream()).toList();
        if (select.getFromItem() != null) {
            relations.add(relation(select.getFromItem(), outer));
        }
        for (Join join : orEmpty(select.getJoins())) {
            relations.add(relation(join.getFromItem(), scopes));
            join.getOnExpressions().forEach(condition -> influence(condition, Use.JOIN, scopes));
            orEmpty(join.getUsingColumns()).forEach(column -> influence(column, Use.JOIN, scopes));
        }
        influence(select.getWhere(), Use.FILTER, scopes);
        influence(select.getHaving(), Use.FILTER, scopes);
        if (select.getGroupBy() != null) {
            influence(select.getGroupBy().getGroupByExpressionList(), Use.GROUP_BY, scopes);
        }
        List<Output> outputs = new ArrayList<>();
        for (SelectItem<?> item : select.getSelectItems()) {
            if (item.getExpression() instanceof AllColumns all) {
                String qualifier =
                        all instanceof AllTableColumns some ? some.getTable().getUnquotedName() : null;
                Relation.matching(relations, qualifier).forEach(outputs::add);
            } else {
                outputs.add(new Output(nameOf(item), inputs(item.getExpression(), scopes)));
            }
        }
        return outputs;
    }

    private Relation relation(FromItem item, List<List<Relation>> outer) {
        Alias alias = item.getAlias();
        List<Output> outputs = item instanceof Table table ? tableOutputs(table) : outputs((Select) item, outer);
        if (alias == null) {
            return new Relation(item instanceof Table table ? table.getUnquotedName() : "", outputs);
        }
        return new Relation(
                alias.getUnquotedName(),
                renamed(
                        outputs,
                        orEmpty(alias.getAliasColumns()).stream()
                                .map(column -> column.name)
                                .toList()));
    }

    private List<Output> tableOutputs(Table table) {
        String name = Stream.of(table.getDatabaseName(), table.getSchemaName(), table.getName())
                .filter(Objects::nonNull)
                .map(part -> part.matches("(?s)[\"`\\[].+")
                        ? part.substring(1, part.length() - 1)
                        : part.toLowerCase(Locale.ROOT))
                .collect(Collectors.joining("."));
        List<Output> named = namedQueries.get(name.toLowerCase(Locale.ROOT));
        if (named != null) {
            return named;
        }
        tables.add(name);
        return columnsOfTable.apply(table.getFullyQualifiedName()).stream()
                .map(column -> new Output(column, List.of(new InputColumn(name, column, Use.IDENTITY))))
                .toList();
    }

    private void influence(@Nullable Expression expression, Use use, List<List<Relation>> scopes) {
        if (expression != null) {
            inputs(expression, scopes).forEach(input -> influences.add(input.through(use)));
        }
    }

    private List<InputColumn> inputs(Expression expression, List<List<Relation>> scopes) {
        return ExpressionInputs.of(expression, scopes, subquery -> outputs(subquery, scopes));
    }

    private static String nameOf(SelectItem<?> item) {
        if (item.getAlias() != null) {
            return item.getUnquotedAliasName();
        }
        return item.getExpression() instanceof Column column ? column.getUnquotedColumnName() : "";
    }

    private static List<Output> renamed(List<Output> outputs, List<String> names) {
        return IntStream.range(0, outputs.size())
                .mapToObj(i -> i < names.size()
                        ? new Output(names.get(i), outputs.get(i).inputs())
                        : outputs.get(i))
                .toList();
    }

    private static List<Output> united(List<Output> first, List<Output> second) {
        return IntStream.range(0, first.size())
                .mapToObj(i -> new Output(
                        first.get(i).name(),
                        Stream.concat(first.get(i).inputs().stream(), second.get(i).inputs().stream())
                                .distinct()
                                .toList()))
                .toList();
    }

    private static <T> List<T> orEmpty(@Nullable List<T> list) {
        return list == null ? List.of() : list;
    }
}
