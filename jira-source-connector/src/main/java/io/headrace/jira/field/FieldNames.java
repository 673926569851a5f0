package io.headrace.jira.field;

import com.fasterxml.jackson.databind.JsonNode;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Knows the names that sites give to Jira Software's fields, whatever their case, spacing, accents and language. */
public final class FieldNames {
    private static final Pattern NOT_LETTER_OR_DIGIT = Pattern.compile("[^\\p{L}\\p{N}]+");

    /** Cloud's clause names can end in the field's type, as in {@code Story Points[Number]}. */
    private static final Pattern TYPE_SUFFIX = Pattern.compile("\\[[^\\[\\]]*+]$");

    public static final Set<String> STORY_POINTS = folded("""
            Story Points, Story Point, Story point estimate, Story points estimate, Story-Punkte, Story-Point-Schätzung,
            Points de story, Points d'histoire, Points de récit, Points d'effort, Estimation des story points,
            Puntos de historia, Puntos de la historia, Estimación de puntos de historia, Pontos de história,
            Pontos da história, Punti storia, Punti della storia, Verhaalpunten, Storypunten, Punkty historyjki,
            Punkty historii, Body příběhu, Storypoäng, Historiepoeng, Tarinapisteet, Sztoripontok, Hikaye puanı,
            Очки истории, Баллы истории, Очки за историю, Стори поинты, ストーリーポイント, ストーリーポイントの見積もり,
            故事点, 故事点数, 故事點, 故事點數, 스토리 포인트""");

    static final Set<String> SPRINT = folded("Sprint, Sprints, Спринт, スプリント, 冲刺, 衝刺, 스프린트");

    public static final Set<String> EPIC_LINK = folded("""
            Epic Link, Epic-Verknüpfung, Lien d'épopée, Lien de l'epic, Enlace de épica, Enlace épico, Link do épico,
            Collegamento epic, Ссылка на эпик, エピックリンク, 史诗链接, 长篇故事链接, 에픽 링크""");

    static final Set<String> RANK = folded("Rank, Rang, Classement, Clasificación, Classificação, Ранг, ランク, 等级, 순위");

    /** Of the issue type. */
    public static final Set<String> EPIC = folded("""
            Epic, Epos, Épopée, Épique, Épica, Épico, Epik, Epika, Eepos, Эпик, Епік, エピック, 史诗, 史詩, 长篇故事,
            大型工作, 에픽, 큰틀""");

    private static final Set<String> SHORT_FOR_STORY_POINTS = folded("SP, Points, Story Pts, Estimate (SP)");

    /** Story points that are not the present estimate. */
    private static final Pattern OTHER_POINTS = Pattern.compile(
            "actual|original|initial|baseline|remaining|left|total|sum|rollup|complete|done|spent|burn|legacy|obsolete");

    private FieldNames() {}

    /** Each name that an entry of the field list reveals, folded. */
    public static Set<String> of(JsonNode field) {
        Stream<String> clauses = field.path("clauseNames")
                .valueStream()
                .map(clause -> clause.asText(""))
                .filter(clause -> !clause.startsWith("cf["))
                .map(clause -> TYPE_SUFFIX.matcher(clause).replaceFirst(""));
        return Stream.concat(
                        Stream.of("name", "untranslatedName")
                                .map(key -> field.path(key).asText("")),
                        clauses)
                .map(FieldNames::fold)
                .filter(name -> !name.isEmpty())
                .collect(Collectors.toUnmodifiableSet());
    }

    /** For a folded name such as that of "Story Points (team)". */
    public static boolean suggestsStoryPoints(String name) {
        return SHORT_FOR_STORY_POINTS.contains(name)
                || (STORY_POINTS.stream().anyMatch(name::contains)
                        && !OTHER_POINTS.matcher(name).find());
    }

    /** The spelling in which names are compared. */
    public static String fold(String name) {
        String decomposed = Normalizer.normalize(name, Normalizer.Form.NFKD).toLowerCase(Locale.ROOT);
        return NOT_LETTER_OR_DIGIT.matcher(decomposed).replaceAll("");
    }

    private static Set<String> folded(String names) {
        return Arrays.stream(names.split(",")).map(FieldNames::fold).collect(Collectors.toUnmodifiableSet());
    }
}
