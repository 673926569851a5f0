package io.headrace.sandbox;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A relative link in the README, the guide for contributors or a page of the manual. */
record ManualLink(Path page, URI target) {
    private static final Pattern CODE_BLOCK = Pattern.compile("(?s)```.*?```");
    private static final Pattern LINK = Pattern.compile("]\\(([^)]+)\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");

    static List<ManualLink> allUnder(Path root) throws IOException {
        try (Stream<Path> docs = Files.list(root.resolve("docs"))) {
            return Stream.concat(Stream.of("README.md", "CONTRIBUTING.md").map(root::resolve), docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .flatMap(page -> find(LINK, page).map(target -> new ManualLink(page, URI.create(target))))
                    .filter(link -> !link.target.isAbsolute())
                    .toList();
        }
    }

    boolean isBroken() {
        Path file = target.getPath().isEmpty() ? page : page.resolveSibling(target.getPath());
        return Files.notExists(file)
                || (target.getFragment() != null
                        && find(HEADING, file).map(ManualLink::anchor).noneMatch(target.getFragment()::equals));
    }

    private static String anchor(String heading) {
        return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
    }

    private static Stream<String> find(Pattern pattern, Path page) {
        try {
            String prose = CODE_BLOCK.matcher(Files.readString(page)).replaceAll("");
            return pattern.matcher(prose).results().map(match -> match.group(1));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
