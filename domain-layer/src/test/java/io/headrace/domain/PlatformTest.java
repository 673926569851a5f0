package io.headrace.domain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Instant;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.NotEmpty;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;

class PlatformTest {
    private static final Platform GITHUB = new Platform("Github", 3);
    private static final Origin ORIGIN = new Origin("https://code.example", "issues", "10");

    @Test
    void anIdNamesThePluginTheEntityTheConnectionAndTheKey() {
        assertThat(GITHUB.id(Entity.ISSUES, 10)).isEqualTo("github:GithubIssue:3:10");
        assertThat(GITHUB.id(Entity.ISSUE_WORKLOGS, 10, "a:b c")).isEqualTo("github:GithubWorklog:3:10:a:b c");
    }

    @Test
    void aRowHasItsBaseAndTakesForeignKeysAsThePlatformKnowsThem() {
        Struct issue = GITHUB.row(Entity.ISSUES, ORIGIN, 10)
                .put("parent_issue_id", 9)
                .put("assignee_id", "")
                .put("created_date", Instant.EPOCH)
                .value();

        assertThat(issue.get("id")).isEqualTo("github:GithubIssue:3:10");
        assertThat(issue.get("parent_issue_id")).isEqualTo("github:GithubIssue:3:9");
        assertThat(issue.get("assignee_id")).isNull();
        assertThat(issue.get("created_date")).isEqualTo(Date.from(Instant.EPOCH));
        assertThat(Origin.COLUMNS).map(issue::get).containsExactly("https://code.example", "issues", "10");
    }

    @Test
    void aLinkIsKeyedByItsEndsAndStillHasAnId() {
        DomainRow label = GITHUB.row(Entity.ISSUE_LABELS, ORIGIN, 10, "urgent");

        assertThat(label.key().get("issue_id")).isEqualTo("github:GithubIssue:3:10");
        assertThat(label.key().get("label_name")).isEqualTo("urgent");
        assertThat(label.value().get("id")).isEqualTo("github:GithubIssueLabel:3:10:urgent");
    }

    @Test
    void aWrongKeyOrColumnIsNamed() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> GITHUB.key(Entity.BOARD_ISSUES, 1))
                .withMessageContaining("[board_id, issue_id]");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> GITHUB.row(Entity.BOARDS, ORIGIN, 1).put("colour", "red"))
                .withMessageContaining("boards has no column colour");
    }

    @Property(seed = "7", tries = 200)
    void aKeyAloneMakesAValidRowThatItsTombstoneWillReach(@ForAll Entity entity, @ForAll @NotEmpty String part) {
        Object[] key = Collections.nCopies(entity.keyColumns().size(), part).toArray();
        DomainRow row = GITHUB.row(entity, ORIGIN, key);

        row.value().validate();
        assertThat(row.key()).isEqualTo(GITHUB.key(entity, key));
        assertThat(row.value().get("id")).isEqualTo(GITHUB.id(entity, key));
    }

    @Test
    void noTwoConnectionsOrPlatformsShareAKey() {
        assertThat(Entity.values()).allSatisfy(entity -> {
            Object[] key = Collections.nCopies(entity.keyColumns().size(), "1").toArray();

            assertThat(List.of(GITHUB, new Platform("Github", 4), new Platform("Gitlab", 3)))
                    .map(platform -> platform.row(entity, ORIGIN, key).key())
                    .doesNotHaveDuplicates();
        });
    }

    @Test
    void entitiesAreFoundAsPeopleTypeThem() {
        assertThat(Entity.named(" Pull Requests ")).contains(Entity.PULL_REQUESTS);
        assertThat(Entity.named("domain.board-issues")).contains(Entity.BOARD_ISSUES);
        assertThat(Entity.named("tickets")).isEmpty();
    }
}
