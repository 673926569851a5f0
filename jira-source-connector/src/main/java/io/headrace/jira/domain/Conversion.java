package io.headrace.jira.domain;

import io.headrace.domain.Entity;
import io.headrace.domain.Origin;
import io.headrace.domain.Platform;
import io.headrace.jira.issue.RecordSettings;
import io.headrace.mirror.row.Fingerprint;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * All that a domain row depends on besides Jira's data.
 *
 * @param site the address that people open
 */
record Conversion(DomainSettings settings, RecordSettings records, String site, Platform platform) {
    private static final Set<Entity> WITH_RICH_TEXT =
            Set.of(Entity.ISSUES, Entity.ISSUE_COMMENTS, Entity.ISSUE_WORKLOGS);

    Conversion(DomainSettings settings, RecordSettings records, String site) {
        this(settings, records, site, new Platform("Jira", settings.connectionId()));
    }

    /** Points to a record of a raw stream, by the parts of its key. */
    Origin origin(String stream, Object... key) {
        String joined = key.length == 1
                ? key[0].toString()
                : Arrays.stream(key).map(Object::toString).collect(Collectors.joining(":"));
        return new Origin(site, stream, joined);
    }

    MaskedRow row(Entity entity, Origin origin, Object... key) {
        return new MaskedRow(entity, platform.row(entity, origin, key), records.privacy());
    }

    /** @param own the settings that shape this entity alone */
    int shape(Entity entity, Object... own) {
        int shape = Fingerprint.of(
                entity.valueSchema(), settings.connectionId(), records.disclosureShape(), Arrays.asList(own));
        return WITH_RICH_TEXT.contains(entity) ? records.textFormat().shapeIfConverted(shape) : shape;
    }
}
