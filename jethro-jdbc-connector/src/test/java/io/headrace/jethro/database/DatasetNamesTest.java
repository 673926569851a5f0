package io.headrace.jethro.database;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatasetNamesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdbc:JethroData://a:9111;b:9112/demo | jethro://a:9111 | demo.def_schema.t
            jdbc:postgresql://db/sales | postgres://db:5432 | sales.public.t
            jdbc:postgresql://DB:6432,b:5432/sales?currentSchema=eu,public | postgres://db:6432 | sales.eu.t
            jdbc:postgresql://[::1]/sales | postgres://[::1]:5432 | sales.public.t
            jdbc:postgresql:sales | postgres://localhost:5432 | sales.public.t
            jdbc:mysql://db/sales?password=x | mysql://db:3306 | sales.t
            jdbc:mariadb:sequential://a:3307,b/sales | mysql://a:3307 | sales.t
            jdbc:oracle:thin:@db:1522:ORCL | oracle://db:1522 | ORCL.scott.t
            jdbc:oracle:thin:@//db/sales.example.com | oracle://db:1521 | sales.example.com.scott.t
            jdbc:oracle:thin:scott/tiger@db:1521/sales | oracle://db:1521 | sales.scott.t
            jdbc:oracle:thin:@tcps://db:2484/sales?wallet_location=/w | oracle://db:2484 | sales.scott.t
            jdbc:oracle:thin:@(DESCRIPTION=(ADDRESS=(HOST=db)(PORT=1600))(CONNECT_DATA=(SERVICE_NAME=s))) | oracle://db:1600 | s.scott.t
            jdbc:sqlserver://db;databaseName=sales;password={a;host=b} | mssql://db:1433 | sales.dbo.t
            jdbc:sqlserver://db\\west:1500;database=sales | mssql://db:1500 | sales.dbo.t
            jdbc:sqlserver://;serverName=db;portNumber=1500;databaseName=sales | mssql://db:1500 | sales.dbo.t
            jdbc:jtds:sqlserver://db/sales | mssql://db:1433 | sales.dbo.t
            jdbc:db2://db/sales:currentSchema=eu;password=x; | db2://db:50000 | sales.eu.t
            jdbc:sqlite:/data/a.db?password=x | sqlite:/data/a.db | t
            jdbc:h2:tcp://db/sales;PASSWORD=x | h2://db:9092 | sales.public.t
            """)
    void followOpenLineage(String url, String namespace, String table) {
        DatasetNames names = DatasetNames.of(url, Optional.of("SCOTT"));

        assertThat(names.namespace()).isEqualTo(namespace);
        assertThat(names.table("t")).isEqualTo(table);
    }

    @ParameterizedTest
    @CsvSource({
        "jdbc:mysql://db/sales, hr.t, hr.t",
        "jdbc:postgresql://db/sales, eu.t, sales.eu.t",
        "jdbc:sqlserver://db;databaseName=sales, hr.eu.t, hr.eu.t"
    })
    void whatTheQueryNamesIsKept(String url, String named, String table) {
        assertThat(DatasetNames.of(url, Optional.empty()).table(named)).isEqualTo(table);
    }

    @Property(seed = "1", tries = 300)
    void noPasswordIsKept(@ForAll("urls") String url, @ForAll("passwords") String password) {
        assertThat(DatasetNames.of(url.formatted(password), Optional.empty()).toString())
                .doesNotContain("zq");
    }

    @Provide
    Arbitrary<String> urls() {
        return Arbitraries.of(
                "jdbc:oracle:thin:scott/\"%s\"@db:1521:ORCL",
                "jdbc:sqlserver://db;password={%s};databaseName=a",
                "jdbc:postgresql://db?password=%s",
                "jdbc:h2:mem:a;PASSWORD=%s",
                "jdbc:other:password=%s");
    }

    @Provide
    Arbitrary<String> passwords() {
        return Arbitraries.strings().withChars("a1/:@.=").ofMaxLength(4).map(start -> start + "zq");
    }
}
