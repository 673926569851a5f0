package io.headrace.jethro.split;

import static java.util.Objects.requireNonNull;

import io.headrace.ingest.Parameters;
import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.ingest.settings.Syntax;
import io.headrace.jethro.database.ColumnType;
import io.headrace.jethro.database.Database;
import io.headrace.jethro.database.SettingErrors;
import io.headrace.jethro.sql.SqlDialect;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the watermark that belongs to a run, and what the run must read to move it on. */
final class Increments {
    /** The built-in parameters, which differ from run to run of the same import. */
    private static final Set<String> BUILT_IN = Set.of("time", "day", "previous_day", "next_day");

    /**
     * @param window conditions for the rows to read
     * @param sent the hashes of those among them that need not be sent again
     */
    record Increment(
            List<String> window, String sent, @Nullable Watermark reached) {
        static final Increment NONE = new Increment(List.of(), "", null);
    }

    private final ImportSettings settings;
    private final Parameters parameters;
    private final Database database;
    private final DescribedQuery query;
    private final String column;
    private final List<String> start;

    Increments(ImportSettings settings, Parameters parameters, Database database, DescribedQuery query) {
        this.settings = settings;
        this.parameters = parameters;
        this.database = database;
        this.query = query;
        column = query.incrementalColumn().orElseThrow().expression();
        start = settings.incrementalStart().stream()
                .map(typed -> orNull(column + " >= " + startLiteral(typed)))
                .toList();
    }

    Increment next(List<String> bounds, @Nullable Watermark stored, Instant now) {
        String fingerprint = fingerprint();
        var nothing = new SeenRows(settings.source().id(), List.of(), 0, "", now);
        SeenRows before = Watermark.find(stored, fingerprint)
                .map(Watermark::seen)
                .or(() -> Watermark.find(stored, settings.watermarkFingerprint())
                        .map(released -> survey(bounds, List.of(sentUnder(released, bounds)))
                                .since(nothing, true, now)
                                .seen()))
                .orElse(nothing);
        IncrementSurvey.Findings found =
                survey(bounds, List.of()).since(before, before.isCheckDue(before.checked(), now), now);
        var reached = new Watermark(fingerprint, found.highest(), 0, found.seen(), List.of());
        if (found.wanted().isEmpty()) {
            return new Increment(List.of("1 = 0"), "", reached);
        }
        List<String> window = new ArrayList<>(start);
        window.add("(" + String.join(" OR ", found.wanted()) + ")");
        return new Increment(window, before.hashes(), reached);
    }

    /** A count that has fallen needs a run too: until it is stored, it hides as many late rows. */
    boolean changedBelow(Watermark watermark, List<String> bounds, boolean checkAll) {
        SeenRows before = requireNonNull(watermark.seen());
        List<String> below = Stream.ofNullable(watermark.highest())
                .map(highest -> orNull(column + " <= " + highest))
                .toList();
        IncrementSurvey.Findings found = survey(bounds, below).since(before, checkAll, before.checked());
        return !found.wanted().isEmpty()
                || !found.seen().ranges().equals(before.ranges())
                || found.seen().nulls() != before.nulls();
    }

    /** The rows that a watermark of release 0.1.0 stands for. If their number changed, those at its value are unsent. */
    private String sentUnder(Watermark released, List<String> bounds) {
        String highest = released.highest();
        if (highest == null) {
            return column + " IS NULL";
        }
        boolean sameTies = survey(bounds, List.of()).count(column + " = " + highest) == released.ties();
        return orNull(column + (sameTies ? " <= " : " < ") + highest);
    }

    private IncrementSurvey survey(List<String> bounds, List<String> more) {
        return new IncrementSurvey(
                database,
                query,
                Stream.of(start.stream(), bounds.stream().map(this::orNull), more.stream())
                        .flatMap(part -> part)
                        .toList());
    }

    private String orNull(String condition) {
        return "(" + condition + " OR " + column + " IS NULL)";
    }

    String fingerprint() {
        Map<String, Object> chosen = new HashMap<>(parameters.values());
        chosen.keySet().removeIf(name -> !choosesRows(name));
        // PostgreSQL can take its search path from the user's or the database's settings, which no URL shows.
        Object schemas = database.dialect() == SqlDialect.POSTGRESQL
                ? database.firstRows("SELECT CAST(current_schemas(false) AS text)", 1)
                : "";
        return StableId.of(
                settings.watermarkFingerprint(), settings.source().id(), schemas, new Parameters(chosen).toText());
    }

    /** Whether the query uses a parameter of the user's, other than to say how far the incremental column is read. */
    private boolean choosesRows(String name) {
        String placeholder = "\\$\\{\\s*" + Pattern.quote(name) + "\\s*}";
        String upperLimit = "(?i)(?<![\\w.])"
                + Pattern.quote(settings.incrementalColumn().orElseThrow()) + "\\s*<=?\\s*" + placeholder;
        return !BUILT_IN.contains(name)
                && !settings.source().triggerParameters().contains(name)
                && Pattern.compile("(?i)" + placeholder)
                        .matcher(settings.query().sql().text().replaceAll(upperLimit, ""))
                        .find();
    }

    private String startLiteral(String typed) {
        String key = ImportSettings.INCREMENTAL_START;
        ColumnType type = database.columnsOf(query.select().selecting(column).probe())
                .get(0)
                .type();
        String digits = typed.replaceAll("(?<=\\d)[,_ ](?=\\d{3}\\b)|_", "");
        boolean isNumber = digits.matches("[-+]?\\d{1,100}(\\.\\d{1,100})?");
        boolean isTime = EnumSet.of(ColumnType.DATE, ColumnType.TIMESTAMP, ColumnType.ZONED_TIMESTAMP)
                .contains(type);
        if (isNumber && !isTime) {
            return database.dialect().require(new BigDecimal(digits));
        }
        if (!isTime && type != ColumnType.TEXT) {
            throw new InvalidSetting(key, "The incremental column holds numbers, so write one, such as 1000.");
        }
        OffsetDateTime moment = Syntax.START_INSTANT.parse(key, typed).atOffset(ZoneOffset.UTC);
        Object value = switch (type) {
            case DATE -> moment.toLocalDate();
            case TIMESTAMP -> moment.toLocalDateTime();
            // The shortest spelling, which sorts before every longer one of the same time.
            case TEXT ->
                moment.toLocalDateTime().toString().replaceFirst("T00:00$", "").replace('T', ' ');
            default -> moment;
        };
        return SettingErrors.attribute(key, () -> database.dialect().require(value));
    }
}
