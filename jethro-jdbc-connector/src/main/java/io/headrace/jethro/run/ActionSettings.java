package io.headrace.jethro.run;

import io.headrace.ingest.settings.SettingGroup;
import io.headrace.ingest.settings.Syntax;
import io.headrace.jethro.sql.SqlText;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;

/**
 * The commands around an import.
 *
 * @param resolved whether a command in doubt ran, by its id, as the operator has found
 */
public record ActionSettings(
        List<SqlText> before,
        List<SqlText> after,
        Condition condition,
        boolean recount,
        Map<String, Boolean> resolved) {
    public static final String BEFORE = "action.command";
    public static final String AFTER = "post.run.query";
    static final String CONDITION = "post.run.condition";
    static final String RECOUNT = "post.run.recount";
    static final String RESOLVED = "action.resolved";

    public enum Condition {
        SUCCESS,
        FAILURE,
        COMPLETION
    }

    private static final Pattern RESOLVED_SYNTAX =
            Pattern.compile("(?i)(ran|not[-_ ]?run)\\s*+[:= ]\\s*+([0-9a-f-]{36})");
    private static final Syntax<Map<String, Boolean>> RESOLUTION = Syntax.of("text", ActionSettings::resolution);

    static ConfigDef define(ConfigDef definition) {
        return SettingGroup.in(definition, "Actions")
                .optional(
                        BEFORE,
                        SqlText.SEVERAL,
                        "Action",
                        "Commands, separated by semicolons, that run once at the start of each run."
                                + " Validation then accepts a missing table, which they may create.")
                .optional(
                        AFTER,
                        SqlText.SEVERAL,
                        "Post-run query",
                        "Commands, separated by semicolons, that run once at the end of each run.")
                .defaulted(
                        CONDITION,
                        Syntax.choice(Condition.class),
                        "success",
                        "Post-run condition",
                        "After which outcome `post.run.query` runs; `completion` is either. Success means that Kafka has every row."
                                + " After a failure it runs unchecked, so it should not destroy source rows.")
                .flag(
                        RECOUNT,
                        true,
                        "Recount first",
                        "Read the import's rows again just before `post.run.query` follows a success, and refuse it if they are not what was sent. Turn this off only for a command that destroys nothing."
                                + " Incremental runs need it off. A column such as `now()` always fails the check.")
                .optional(
                        RESOLVED,
                        RESOLUTION,
                        "Resolution",
                        "`ran:<id>` or `not-run:<id>`: what you found became of a command that a crash left in doubt. The task's error gives the id.")
                .definition();
    }

    static ActionSettings from(AbstractConfig config) {
        return new ActionSettings(
                SqlText.SEVERAL.find(config, BEFORE).orElse(List.of()),
                SqlText.SEVERAL.find(config, AFTER).orElse(List.of()),
                Syntax.choice(Condition.class).get(config, CONDITION),
                config.getBoolean(RECOUNT),
                RESOLUTION.find(config, RESOLVED).orElse(Map.of()));
    }

    List<SqlText> afterSuccess() {
        return condition == Condition.FAILURE ? List.of() : after;
    }

    List<SqlText> afterFailure() {
        return condition == Condition.SUCCESS ? List.of() : after;
    }

    private static Map<String, Boolean> resolution(String typed) {
        Matcher verdict = RESOLVED_SYNTAX.matcher(typed);
        if (!verdict.matches()) {
            throw new IllegalArgumentException("Write ran:<id> or not-run:<id>, with the id from the task's error.");
        }
        return Map.of(
                verdict.group(2).toLowerCase(Locale.ROOT), verdict.group(1).equalsIgnoreCase("ran"));
    }
}
