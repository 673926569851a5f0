package io.headrace.simulator.jira;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Attachment contents. Data Center serves them itself; Cloud redirects to this second origin, which needs no login. */
public final class Media {
    private static final Pattern SIGNED = Pattern.compile("/file/(\\d{1,18})/binary\\?token=(\\w+)");

    private final SiteState site;
    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private volatile String url = "https://media.invalid";

    Media(SiteState site) {
        this.site = site;
    }

    static List<Route> routes(boolean cloud) {
        return List.of(
                Route.get("attachment/{id}", Media::metadata),
                cloud
                        ? Route.get("attachment/content/{id}", Media::redirect)
                        : Route.get("secure/attachment/{id}/{name}", Media::download));
    }

    public String url() {
        return url;
    }

    /** Every request that reached this origin, with its headers. */
    public List<Request> requests() {
        return List.copyOf(requests);
    }

    public Response handle(Request request) {
        requests.add(request);
        Response intercepted = site.faults.intercept(request);
        if (intercepted != null) {
            return intercepted;
        }
        Matcher signed = SIGNED.matcher(request.target());
        if (!signed.matches() || !signed.group(2).equals(signature(Long.parseLong(signed.group(1))))) {
            return Response.ofHtml(403, "Forbidden");
        }
        synchronized (site) {
            return site.faults.damage(
                    request.path(),
                    0,
                    find(site, signed.group(1)).map(Media::content).orElseGet(() -> Response.ofHtml(404, "Not Found")));
        }
    }

    void servedAt(String address) {
        url = address;
    }

    /** Here, unlike in an issue, the id is a number. */
    private static Object metadata(Call call) {
        Attachment attachment = attachment(call);
        return Json.with(new ChildShapes(call).attachment(attachment), "id", attachment.id());
    }

    private static Object redirect(Call call) {
        Attachment attachment = attachment(call);
        return call.text("redirect").equals("false")
                ? content(attachment)
                : Response.ofHtml(303, "See Other")
                        .with(
                                "Location",
                                call.site.media.url + "/file/" + attachment.id() + "/binary?token="
                                        + signature(attachment.id()));
    }

    /** This is a page of the web interface, which shows a login form, with status 200, to those it does not know. */
    private static Object download(Call call) {
        return call.caller.seesProjects() ? content(attachment(call)) : Response.ofHtml(200, "Log in");
    }

    private static Attachment attachment(Call call) {
        return find(call.site, call.path(0))
                .filter(found -> call.caller.seesProjects())
                .orElseThrow(() -> new Refusal(404, "The attachment with id '" + call.path(0) + "' does not exist"));
    }

    private static Optional<Attachment> find(SiteState site, String idText) {
        long id = idText.matches("\\d{1,18}") ? Long.parseLong(idText) : 0;
        return site.issues
                .possibleOwners(id)
                .flatMap(issue -> issue.attachments.stream())
                .filter(attachment -> attachment.id() == id)
                .findFirst();
    }

    private static Response content(Attachment attachment) {
        return new Response(200, attachment.mimeType(), attachment.size(), attachment::content)
                .with("Content-Disposition", "attachment");
    }

    private static String signature(long id) {
        return "signed" + Long.toHexString(Workload.mix(id));
    }
}
