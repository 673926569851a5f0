package io.headrace.simulator.jira;

import static io.headrace.simulator.jira.Json.object;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The JSON of the things that issues embed. Each is serialised once for as long as it stays the same. */
final class Shapes {
    private final SiteState site;
    private final Map<Kind, Map<Long, Object>> serialised = new EnumMap<>(Kind.class);
    private int revision;
    private String base;

    Shapes(SiteState site) {
        this.site = site;
        this.base = site.baseUrl;
    }

    /** The item's JSON, or null for an id that means none. */
    @Nullable
    Object embedded(Kind kind, long id) {
        return id < 0 || (id == 0 && kind != Kind.USERS) ? null : cached(kind, id);
    }

    List<Object> all(Kind kind, List<Long> ids) {
        return Json.each(site.catalogue.existing(kind, ids), id -> cached(kind, id));
    }

    String self(String path) {
        return site.baseUrl + "/rest/api/2/" + path;
    }

    Map<String, @Nullable Object> of(Kind kind, Item item) {
        return switch (kind) {
            case USERS -> user(item);
            case PROJECTS -> project(item);
            case STATUSES ->
                Json.with(
                        described("status", item),
                        "iconUrl",
                        icon("statuses/generic.png"),
                        "statusCategory",
                        of(Kind.STATUS_CATEGORIES, site.catalogue.get(Kind.STATUS_CATEGORIES, item.parent())));
            case STATUS_CATEGORIES ->
                object(
                        "self",
                        self("statuscategory/" + item.id()),
                        "id",
                        item.id(),
                        "key",
                        item.text("key"),
                        "colorName",
                        item.text("color"),
                        "name",
                        item.label());
            case ISSUE_TYPES ->
                Json.with(
                        described("issuetype", item),
                        "iconUrl",
                        icon("issuetypes/" + item.id() + ".svg"),
                        "subtask",
                        item.number("level") < 0,
                        "avatarId",
                        10_300,
                        "hierarchyLevel",
                        onCloud(item.number("level")));
            case PRIORITIES -> Json.with(named("priority", item), "iconUrl", icon("priorities/" + item.id() + ".svg"));
            case RESOLUTIONS -> described("resolution", item);
            case SECURITY_LEVELS -> described("securitylevel", item);
            case PROJECT_CATEGORIES -> described("projectCategory", item);
            case COMPONENTS -> described("component", item);
            case VERSIONS ->
                Json.with(
                        described("version", item),
                        "archived",
                        false,
                        "released",
                        item.is("released"),
                        "releaseDate",
                        item.is("released") ? "2024-03-01" : null);
            case LINK_TYPES ->
                Json.with(named("issueLinkType", item), "inward", item.text("inward"), "outward", item.text("outward"));
            case FIELD_OPTIONS ->
                object("self", self("customFieldOption/" + item.id()), "value", item.label(), "id", item.idText());
            case GROUPS -> object("name", item.label(), "groupId", onCloud(uuid(item)));
            default -> throw new IllegalArgumentException("Issues do not embed " + kind);
        };
    }

    Map<String, @Nullable Object> named(String resource, Item item) {
        return object("self", self(resource + "/" + item.id()), "id", item.idText(), "name", item.label());
    }

    Map<String, @Nullable Object> described(String resource, Item item) {
        return Json.with(named(resource, item), "description", item.text("description"));
    }

    @Nullable
    Object onCloud(@Nullable Object value) {
        return site.cloud ? value : null;
    }

    @Nullable
    Object onDataCenter(@Nullable Object value) {
        return site.cloud ? null : value;
    }

    static String uuid(Item item) {
        return new UUID(0x4000, 0x8000_0000_0000_0000L | item.id()).toString();
    }

    private Object cached(Kind kind, long id) {
        if (revision != site.catalogue.revision() || !base.equals(site.baseUrl)) {
            revision = site.catalogue.revision();
            base = site.baseUrl;
            serialised.clear();
        }
        return serialised
                .computeIfAbsent(kind, unused -> new HashMap<>())
                .computeIfAbsent(id, unused -> Json.serialised(of(kind, site.catalogue.get(kind, id))));
    }

    private Map<String, @Nullable Object> user(Item item) {
        long user = item.id();
        String name = site.people.name(user);
        boolean discreet = site.cloud && user % 3 == 2;
        return object(
                "self", self((site.cloud ? "user?accountId=" : "user?username=") + name),
                "accountId", onCloud(name),
                "name", onDataCenter(name),
                "key", onDataCenter(site.people.id(user)),
                "emailAddress", discreet ? null : site.people.email(user),
                "avatarUrls", avatars(site.baseUrl + "/secure/useravatar?ownerId=" + site.people.id(user)),
                "displayName", site.people.displayName(user),
                "active", !item.is("inactive"),
                "timeZone", discreet ? null : Timestamps.SITE_ZONE.getId(),
                "accountType", onCloud("atlassian"));
    }

    private Map<String, @Nullable Object> project(Item item) {
        boolean categorised = item.id() == StandardCatalogue.FIRST
                && site.catalogue.has(Kind.PROJECT_CATEGORIES, StandardCatalogue.FIRST);
        return Json.with(
                named("project", item),
                "key",
                item.text("key"),
                "projectTypeKey",
                item.is("serviceDesk") ? "service_desk" : "software",
                "simplified",
                onCloud(item.is("simplified")),
                "avatarUrls",
                avatars(site.baseUrl + "/secure/projectavatar?pid=" + item.id()),
                "projectCategory",
                categorised
                        ? of(
                                Kind.PROJECT_CATEGORIES,
                                site.catalogue.get(Kind.PROJECT_CATEGORIES, StandardCatalogue.FIRST))
                        : null);
    }

    private String icon(String path) {
        return site.baseUrl + "/images/icons/" + path;
    }

    private static Object avatars(String url) {
        return object(
                "48x48",
                url,
                "24x24",
                url + "&size=small",
                "16x16",
                url + "&size=xsmall",
                "32x32",
                url + "&size=medium");
    }
}
