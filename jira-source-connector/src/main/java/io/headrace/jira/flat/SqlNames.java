package io.headrace.jira.flat;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Names that need no quoting in PostgreSQL, MySQL, Snowflake or BigQuery. */
public final class SqlNames {
    /** PostgreSQL's limit, the lowest of the four. */
    public static final int LONGEST = 63;

    private static final String ESCAPE = "jira_";
    private static final Pattern WORD_START = Pattern.compile("(?<=[a-z0-9])(?=[A-Z])");

    /** The reserved words of the four, and PostgreSQL's system columns. */
    private static final Set<String> RESERVED = Set.copyOf(List.of("""
            accessible add all alter analyse analyze and any array as asc asensitive assert_rows_modified asymmetric at
            authorization before between bigint binary blob both by call cascade case cast change char character check
            cmax cmin collate collation column concurrently condition connect constraint contains continue convert
            create cross ctid cube cume_dist current current_catalog current_date current_role current_schema
            current_time current_timestamp current_user cursor database databases day_hour day_microsecond day_minute
            day_second dec decimal declare default deferrable define delayed delete dense_rank desc describe
            deterministic distinct distinctrow div do double drop dual each else elseif empty enclosed end enum escape
            escaped except exclude exists exit explain external extract false fetch first_value float float4 float8
            following for force foreign freeze from full fulltext function generated get grant graph_table group
            grouping groups hash having high_priority hour_microsecond hour_minute hour_second if ignore ilike in
            increment index infile initially inner inout insensitive insert int int1 int2 int3 int4 int8 integer
            intersect interval into io_after_gtids io_before_gtids is isnull iterate join json_table key keys kill lag
            last_value lateral lead leading leave left library like limit linear lines load localtime localtimestamp
            lock long longblob longtext lookup loop low_priority manual master_bind master_ssl_verify_server_cert match
            maxvalue mediumblob mediumint mediumtext merge middleint minus minute_microsecond minute_second mod modifies
            natural new no no_write_to_binlog not notnull nth_value ntile null nulls numeric of offset on only optimize
            optimizer_costs option optionally or order out outer outfile over overlaps parallel partition percent_rank
            placing preceding precision primary procedure proto purge qualify range rank read read_write reads real
            recursive references regexp release rename repeat replace require resignal respect restrict return
            returning revoke right rlike rollup row row_number rows sample schema schemas second_microsecond select
            sensitive separator session_user set show signal similar smallint some spatial specific sql sql_big_result
            sql_calc_found_rows sql_small_result sqlexception sqlstate sqlwarning ssl start starting stored
            straight_join struct symmetric system system_user table tableoid tablesample terminated then tinyblob
            tinyint tinytext to trailing treat trigger true try_cast unbounded undo union unique unlock unnest unsigned
            update usage use user using utc_date utc_time utc_timestamp values varbinary varchar varcharacter variadic
            varying verbose view virtual when whenever where while window with within write xmax xmin xor year_month
            zerofill""".split("\\s+", -1)));

    private SqlNames() {}

    /** The column for a field: {@code issueId} becomes {@code issue_id}, and {@code key} becomes {@code jira_key}. */
    static String column(String field) {
        return unreserved(WORD_START.matcher(field).replaceAll("_").toLowerCase(Locale.ROOT));
    }

    /** The topic, and so the table, in place of one that may have capitals, dots and hyphens. */
    public static String table(String topic) {
        return unreserved(topic.toLowerCase(Locale.ROOT).replaceAll("[.-]", "_"));
    }

    private static String unreserved(String name) {
        return RESERVED.contains(name) || Character.isDigit(name.charAt(0)) ? ESCAPE + name : name;
    }
}
