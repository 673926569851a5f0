package io.headrace.jethro.lineage;

import io.headrace.jethro.lineage.Lineage.InputColumn;
import io.headrace.jethro.lineage.Lineage.Use;
import io.headrace.jethro.lineage.Relation.Output;
import io.headrace.jethro.sql.ImportQuery;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.ExpressionVisitorAdapter;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.Select;
import org.jspecify.annotations.Nullable;

/** Collects the table columns behind one expression. */
final class ExpressionInputs extends ExpressionVisitorAdapter<@Nullable Void> {
    interface Subqueries {
        List<Output> outputs(Select subquery);
    }

    private final List<List<Relation>> scopes;
    private final Subqueries subqueries;
    private final Set<InputColumn> inputs = new LinkedHashSet<>();
    private Use use;

    private ExpressionInputs(List<List<Relation>> scopes, Subqueries subqueries, Use use) {
        this.scopes = scopes;
        this.subqueries = subqueries;
        this.use = use;
    }

    /** @param scopes the relations of the expression's own query, then those of each query around it */
    static List<InputColumn> of(Expression expression, List<List<Relation>> scopes, Subqueries subqueries) {
        var visitor = new ExpressionInputs(
                scopes, subqueries, expression instanceof Column ? Use.IDENTITY : Use.TRANSFORMATION);
        expression.accept(visitor, null);
        return List.copyOf(visitor.inputs);
    }

    @Override
    public <S> @Nullable Void visit(Column column, S context) {
        scopes.stream()
                .map(relations -> Relation.matching(
                                relations, column.getTable() == null ? null : column.getUnquotedTableName())
                        .filter(output -> output.name().equalsIgnoreCase(column.getUnquotedColumnName()))
                        .toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .ifPresent(this::add);
        return null;
    }

    @Override
    public <S> @Nullable Void visit(Function function, S context) {
        Use outside = use;
        if (ImportQuery.isAggregate(function.getName())) {
            use = Use.AGGREGATION;
        }
        super.visit(function, context);
        use = outside;
        return null;
    }

    @Override
    public <S> @Nullable Void visit(ParenthesedSelect subquery, S context) {
        return visit((Select) subquery, context);
    }

    @Override
    public <S> @Nullable Void visit(Select subquery, S context) {
        add(subqueries.outputs(subquery));
        return null;
    }

    private void add(List<Output> outputs) {
        outputs.forEach(output -> output.inputs().forEach(input -> inputs.add(input.through(use))));
    }
}
