package io.headrace.simulator.jira;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The endpoints of one deployment. */
final class Routes {
    record Match(Route route, List<String> pathValues) {}

    private record Template(Route route, List<String> segments) {}

    private static final Routes CLOUD = new Routes(true);
    private static final Routes DATA_CENTER = new Routes(false);
    private static final Match NOT_FOUND =
            new Match(Route.get("unknown", call -> Response.ofHtml(404, "Oops, you've found a dead link")), List.of());

    private final Map<String, Route> exact = new HashMap<>();
    private final List<Template> templates = new ArrayList<>();
    private final Pattern prefix;

    private Routes(boolean cloud) {
        prefix = Pattern.compile(
                "/rest/(?:api/(?:2|latest" + (cloud ? "|3" : "")
                        + ")/|(agile/|software/|auditing/|dev-status/|greenhopper/)1\\.0/)|/rest/(?=servicedeskapi/)|/(?=secure/)");
        Stream.of(
                        SiteEndpoints.routes(cloud),
                        cloud ? CloudSearch.routes() : DataCenterSearch.routes(),
                        IssueEndpoints.routes(cloud),
                        CodeLinks.routes(),
                        SprintReport.routes(),
                        ProjectEndpoints.routes(cloud),
                        FieldEndpoints.routes(cloud),
                        AgileEndpoints.routes(cloud),
                        PeopleEndpoints.routes(cloud),
                        AdministrationEndpoints.routes(cloud),
                        WorkflowEndpoints.routes(cloud),
                        AuditEndpoints.routes(cloud),
                        WorklogEndpoints.routes(),
                        ServiceDeskEndpoints.routes(),
                        Media.routes(cloud))
                .flatMap(List::stream)
                .forEach(route -> {
                    if (route.name().contains("{")) {
                        templates.add(new Template(route, List.of(route.name().split("/"))));
                    } else {
                        exact.put(route.method() + " " + route.name(), route);
                    }
                });
    }

    static Routes of(Deployment deployment) {
        return deployment == Deployment.CLOUD ? CLOUD : DATA_CENTER;
    }

    /** The path is relative to the site's base. */
    Match find(String method, String path) {
        Matcher api = prefix.matcher(path);
        if (!api.lookingAt()) {
            return NOT_FOUND;
        }
        String name = Objects.toString(api.group(1), "") + path.substring(api.end());
        Route route = exact.get(method + " " + name);
        if (route != null) {
            return new Match(route, List.of());
        }
        List<String> segments = List.of(name.split("/"));
        for (Template template : templates) {
            List<String> values =
                    template.route().method().equals(method) ? values(template.segments(), segments) : null;
            if (values != null) {
                return new Match(template.route(), values);
            }
        }
        return NOT_FOUND;
    }

    private static @Nullable List<String> values(List<String> template, List<String> segments) {
        if (template.size() != segments.size()) {
            return null;
        }
        List<String> values = new ArrayList<>();
        for (int i = 0; i < template.size(); i++) {
            if (template.get(i).startsWith("{")) {
                values.add(segments.get(i));
            } else if (!template.get(i).equals(segments.get(i))) {
                return null;
            }
        }
        return values;
    }
}
