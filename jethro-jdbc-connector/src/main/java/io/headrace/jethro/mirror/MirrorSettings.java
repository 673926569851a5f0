package io.headrace.jethro.mirror;

import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.ingest.settings.SettingGroup;
import io.headrace.ingest.settings.Syntax;
import io.headrace.jethro.migration.ForeignSettings;
import io.headrace.jethro.output.OutputSettings;
import io.headrace.jethro.split.ImportSettings;
import io.headrace.mirror.DeletionGuard;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;

/**
 * The settings of {@code mode=mirror}.
 *
 * @param releasedUntil until when a mass of rows that went gets its tombstones too
 */
public record MirrorSettings(Optional<Instant> releasedUntil) {
    public static final String MODE = "mode";

    private enum Mode {
        IMPORT,
        MIRROR
    }

    private static final Syntax<Mode> MODES =
            Syntax.of("one of import, mirror", MirrorSettings::mode).offering(List.of("import", "mirror"));

    private static Mode mode(String typed) {
        return Stream.of(Mode.values())
                .filter(mode -> mode.name().equalsIgnoreCase(typed))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException(
                        ForeignSettings.modeHint(typed).orElse("Use import or mirror.")));
    }

    public static ConfigDef define(ConfigDef definition) {
        return SettingGroup.in(definition, "Mirror")
                .defaulted(
                        MODE,
                        MODES,
                        "import",
                        "Mode",
                        "`import` sends every row that a run reads. `mirror` sends only rows that differ from the last run's, and tombstones for those that went. It needs `key.columns` or `domain.entity`, and runs one task."
                                + " Without exactly-once its records wait one offset flush, and several in a large first"
                                + " load.")
                .optional(
                        DeletionGuard.RELEASE_UNTIL,
                        Syntax.END_INSTANT,
                        "Release held deletions until",
                        "When over 100 rows and over 10% of a mirror vanish at once, their tombstones are held back. Set this to a time in the near future to let a run before then send them."
                                + " Rows that go because the query or `parameters` changed are not held.")
                .definition();
    }

    /** Empty under {@code mode=import}. */
    public static Optional<MirrorSettings> from(
            AbstractConfig config, Optional<ImportSettings> importing, OutputSettings output) {
        Optional<Instant> releasedUntil = Syntax.END_INSTANT.find(config, DeletionGuard.RELEASE_UNTIL);
        if (MODES.get(config, MODE) == Mode.IMPORT) {
            if (releasedUntil.isPresent()) {
                throw new InvalidSetting(DeletionGuard.RELEASE_UNTIL, "Only mode=mirror sends tombstones. Remove it.");
            }
            return Optional.empty();
        }
        if (importing.isEmpty()) {
            throw new InvalidSetting(ImportSettings.QUERY, "It is required with mode=mirror.");
        }
        if (importing.get().incrementalColumn().isPresent()) {
            throw new InvalidSetting(
                    ImportSettings.INCREMENTAL_COLUMN, "A mirror reads every row, to see which went. Remove it.");
        }
        if (output.chunkRows() > 0) {
            throw new InvalidSetting(OutputSettings.CHUNK_ROWS, "A mirror sends a record for each row. Remove it.");
        }
        if (output.keyColumns().isEmpty() && output.entity().isEmpty()) {
            throw new InvalidSetting(
                    OutputSettings.KEY_COLUMNS,
                    "It is required with mode=mirror. Name the columns that identify a row.");
        }
        return Optional.of(new MirrorSettings(releasedUntil));
    }
}
