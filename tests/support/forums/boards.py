"""Stand-ins for phpBB, MyBB and SMF. They speak no real language, so only structure can serve."""

import math
import re
from datetime import UTC, datetime, timedelta, timezone
from html import escape
from typing import ClassVar

from support.forums.server import MOD, SECRET, Answer, StandIn

NO = "Nix grobbel"
_CAPTCHA = '<div class="g-recaptcha"></div>'


def hidden(**fields):
    return "".join(f'<input type=hidden name="{k}" value="{v}">' for k, v in fields.items())


def redirect(to, *headers):
    return Answer("", 302, (("Location", to), *headers))


def refresh(*headers):
    return Answer('<meta http-equiv="refresh" content="2;URL=index.php">', 200, headers)


def shown(text):
    quote = f"<blockquote><cite>{datetime.now()}</cite>"  # as "2 minutes ago" does, it changes
    html = re.sub(r"\[quote[^]]*]", quote, escape(text)).replace("[/quote]", "</blockquote>")
    return re.sub(r"\[(/?[bs]|hr)]", r"<\1>", html).replace("\n", "<br>")


class Board(StandIn):
    page_size = 10
    password_field = logout = cookie = error_box = ""

    def __init__(self, clock):
        super().__init__(clock)
        self.session = 0
        self.captcha_for = set()
        """Any of "sign-in", "post" and "message"."""
        self.has_second_factor = self.is_full = False

    def page(self, content, status=200):
        return Answer(f'<a href="{self.logout}">x</a><div id="content">{content}</div>', status)

    def error(self, words=NO):
        return f'<div class="{self.error_box}">{words}</div>'

    def answer(self, request):
        if self.password_field in request.form:
            self.sign_ins += 1
            if request.form[self.password_field] != SECRET:
                return self.sign_in_form(self.error())
            if self.has_second_factor:
                return "<form><input name=code></form>"
            self.session += 1
            cookies = (self.cookie.format(self.ids[MOD]), f"session={self.session}")
            return redirect("index.php", *(("Set-Cookie", each) for each in cookies))
        if f"session={self.session};" not in request.headers.get("Cookie", "") + ";":
            return self.sign_in_form()
        return self.route(request, request.params, request.form)

    def sign_in_form(self, error=""):
        fields = f"<input type=password name={self.password_field}>"
        return f"<form action=index.php>{error}{fields}{self.captcha('sign-in')}</form>"

    def captcha(self, purpose):
        return _CAPTCHA if purpose in self.captcha_for else ""

    def form(self, request, text="", more="", purpose="post"):
        fields = f"{hidden(made=self.clock.now())}<input type=file name=f>{self.captcha(purpose)}"
        area = f"<textarea name=message>{escape(text)}</textarea>"
        return self.page(f'<form action="?{escape(request.query)}">{more}{fields}{area}</form>')

    def find(self, notes, number):
        return next(each for each in notes if each.id == int(number))

    def name_of(self, number):
        return next(name for name, each in self.ids.items() if each == int(number))

    def slice_of(self, notes, page):
        """Counted from 0. Past the end it gives the last."""
        page = min(page, max(len(notes) - 1, 0) // self.page_size)
        return page, notes[page * self.page_size :][: self.page_size]

    def folder(self, is_sent, page):
        """Newest first, and whether there are more."""
        notes = [each for each in reversed(self.private) if (each.author == MOD) == is_sent]
        return self.slice_of(notes, page)[1], len(notes) > (page + 1) * self.page_size

    def add_post(self, text, pictures):
        return self.note(self.posts, MOD, text, pictures=pictures, is_queued=self.queues)

    def visible_posts(self):
        return [each for each in self.posts if not each.is_queued]

    def add_message(self, to, form):
        self.note(self.private, MOD, form["message"], to=to, subject=form["subject"])

    def open(self, number):
        self.opened.add(int(number))
        return self.find(self.private, number)

    def uploaded(self, request, form):
        more = hidden(attached=1) if self.takes_pictures else self.error()
        return self.form(request, form["message"], more)


class PhpBB(Board):
    kind, thread_path, flood = "phpbb", "viewtopic.php?t=2", 15
    password_field, logout, cookie = "password", "ucp.php?mode=logout", "phpbb3_x_u={}"
    error_box, form_seconds = "error", 1

    def user(self, name):
        return f'<a class=username href="memberlist.php?u={self.ids[name]}">{name}</a>'

    def route(self, request, params, form):
        if request.path == "/viewtopic.php":
            return self.topic(int(params["start"]) // self.page_size)
        if "folder" in params:
            return self.listing(params["folder"], int(params.get("start", 0)))
        if params["mode"] == "options":
            return self.page("<form><input type=radio name=full_action value=3 checked></form>")
        is_post = request.path == "/posting.php"
        if (is_post and self.is_locked) or (params["mode"] == "edit" and not self.may_edit):
            return self.page(f"<div id=message><p>{NO}</p></div>")
        if request.method == "GET":
            return self.blank(request, params, is_post)
        if self.clock.now() < float(form["made"]) + self.form_seconds:
            return self.form(request, form["message"], self.error())
        if "add_file" in form:
            return self.uploaded(request, form)
        if params["mode"] == "edit":
            self.find(self.posts, params["p"]).text = form["message"]
            return redirect(self.thread)
        to = [self.name_of(key[16:-1]) for key in form if key.startswith("address_list")]
        kept = hidden(attached=1) if "attached" in form else ""
        is_long = len(escape(form["message"])) > 60_000
        if is_long or self.refused.intersection(to) or self.left_to_wait():
            return self.form(request, form["message"], self.error() + kept)
        if not is_post:
            self.add_message(*to, form)
            return refresh()
        if int(form.get("topic_cur_post_id", self.posts[-1].id)) != self.posts[-1].id:
            return self.form(request, form["message"], kept)
        self.add_post(form["message"], "attached" in form)
        return refresh() if self.queues else redirect(self.thread)

    def blank(self, request, params, is_post):
        if params["mode"] == "edit":
            return self.form(request, self.find(self.posts, params["p"]).text)
        if "p" in params:
            note = self.find(self.posts, params["p"]) if is_post else self.open(params["p"])
            about = f"{note.author} time={int(note.at)} user_id={self.ids[note.author]}"
            return self.form(request, f"[quote={about}]\n{note.text}\n[/quote]\n")
        if is_post:
            return self.form(request, more=hidden(topic_cur_post_id=self.posts[-1].id))
        wanted = params.get("username_list", "").lower()
        to = {
            f"address_list[u][{n}]": "to" for name, n in self.ids.items() if name.lower() == wanted
        }
        return self.form(request, more=hidden(**to), purpose="message")

    def topic(self, page):
        page, posts = self.slice_of(self.visible_posts(), page)
        start = (page - 1) * self.page_size
        html = (
            f'<p class=pagination><a rel=prev href="?t=2&start={start}">x</a></p>' if page else ""
        )
        for each in posts:
            time = f'<time datetime="{datetime.fromtimestamp(int(each.at), UTC).isoformat()}">'
            html += f"""<div class=post id=p{each.id}>
                <p class=author>{self.user(each.author)}{time}</time></p>
                <div class=content>{shown(each.text)}</div>
                {"<dl class=attachbox></dl>" if each.pictures else ""}
                <div class=signature>take painting</div></div>"""
        return self.page(html)

    def listing(self, name, start):
        notes, has_more = self.folder(name != "inbox", start // self.page_size)
        rows = "".join(
            f'<li><a class=topictitle href="?mode=view&p={each.id}">{escape(each.subject)}</a>'
            f"{self.user(each.author if name == 'inbox' else each.to)}</li>"
            for each in notes
            if name == "inbox" or (name == "outbox") == (each.id % 2 == 0)
        )
        more = f'<a rel=next href="?folder={name}&start={start + self.page_size}">x</a>'
        held = '<a href="?folder=0&release=1">x</a>' if self.is_full else ""
        more = more if has_more else ""
        return self.page(f"{held}<ul class=pmlist>{rows}</ul><p class=pagination>{more}</p>")


class MyBB(Board):
    kind, thread_path, flood = "mybb", "showthread.php?tid=2", 60
    password_field, logout, cookie = "password", "member.php?action=logout", "mybbuser={}_key"
    error_box = "error"
    zone, time_format = timezone(timedelta(hours=-5)), "%m-%d-%Y, %I:%M %p"

    def user(self, name):
        return f'<a href="member.php?action=profile&uid={self.ids[name]}">{name}</a>'

    def notice(self):
        return self.page(f"<table class=tborder><tr><td class=trow1>{NO}</td></tr></table>")

    def route(self, request, params, form):
        match request.path.removesuffix(".php"), request.method:
            case "/xmlhttp", _:
                names = (e for e in self.ids if e.lower().startswith(params["query"].lower()))
                return [{"uid": self.ids[name], "id": name} for name in names]
            case "/showthread", _:
                return self.topic(999 if params["page"] == "last" else int(params["page"]) - 1)
            case "/private", "GET" if "fid" in params:
                return self.listing(params["fid"], int(params.get("page", 1)))
            case "/private", "GET" if "pmid" in params:
                note = self.open(params["pmid"])
                return self.form(request, f"[quote='{note.author}']\n{note.text}\n[/quote]")
            case "/private", "GET":
                to = self.name_of(params["uid"]) if "uid" in params else ""
                return self.form(request, more=hidden(to=to), purpose="message")
            case "/private", "POST":
                return self.take_message(request, form)
            case "/editpost", _ if not self.may_edit:
                return self.notice()
            case "/editpost", "GET":
                return self.form(request, self.find(self.posts, params["pid"]).text)
            case "/editpost", "POST":
                self.find(self.posts, params["pid"]).text = form["message"]
                return refresh()
            case _ if self.is_locked:
                return self.notice()
            case "/newreply", "GET" if "replyto" in params:
                note = self.find(self.posts, params["replyto"])
                about = f"\"{note.author}\" pid='{note.id}' dateline='{int(note.at)}'"
                return self.form(request, f"[quote={about}]\n{note.text}\n[/quote]\n\n")
            case "/newreply", "GET":
                return self.form(request)
            case "/newreply", "POST":
                return self.take_post(request, form)

    def flooded(self, request, form, what, kept):
        left = math.ceil(self.left_to_wait(what))
        words = self.error(f"{NO} {left if left > 1 else ''}")
        return self.form(request, form["message"], words + kept) if left else None

    def take_message(self, request, form):
        copies = ((each.subject, each.text) for each in self.messages(form["to"]))
        if (form["subject"], form["message"]) in copies:
            return self.notice()
        if form["to"] in self.refused or len(form["subject"]) > 85:
            return self.form(request, form["message"], self.error() + hidden(to=form["to"]))
        if refusal := self.flooded(request, form, "message", hidden(to=form["to"])):
            return refusal
        self.add_message(form["to"], form)
        return refresh()

    def take_post(self, request, form):
        if "newattachment" in form:
            return self.uploaded(request, form)
        last, attached = self.posts[-1], "attached" in form
        joined = f"{last.text}\n[hr]\n{form['message']}"
        is_recent = last.at > datetime.now().timestamp() - 3600 and not self.queues
        if last.author == MOD and is_recent and len(joined.encode()) <= 65_535:
            last.text, last.pictures = joined, last.pictures + attached
        elif refusal := self.flooded(request, form, "post", hidden(attached=1) if attached else ""):
            return refusal
        else:
            self.add_post(form["message"], attached)
        return refresh()

    def topic(self, page):
        page, posts = self.slice_of(self.visible_posts(), page)
        html = f'<a class=pagination_previous href="?tid=2&page={page}">x</a>' if page else ""
        for each in posts:
            html += f"""<div class=post id=post_{each.id}>
                <div class=author_information>{self.user(each.author)}</div>
                <div class=post_body>{shown(each.text)}</div>
                {'<a href="attachment.php?aid=1">x</a>' if each.pictures else ""}</div>"""
        return self.page(html)

    def listing(self, folder, page):
        def local(moment):
            return datetime.fromtimestamp(moment, self.zone).strftime(self.time_format)

        notes, has_more = self.folder(folder == "2", page - 1)
        rows = "".join(
            f"""<tr><td><a href="?action=read&pmid={each.id}">{escape(each.subject)}</a></td>
            <td>{self.user(each.to if folder == "2" else each.author)}</td>
            <td><span class=smalltext><span title="{local(each.at)}">5 grobs</span></span></td>
            <td><input type=checkbox name="check[{each.id}]"></td></tr>"""
            for each in notes
        )
        html = f"<span id=current_time><b>Nu:</b> {local(datetime.now().timestamp())}</span>"
        if self.is_full:
            html += (
                '<div class=red_alert></div><span class=pmspace_unused style="width: 0px"></span>'
            )
        if has_more:
            html += f'<a class=pagination_next href="?fid={folder}&page={page + 1}">x</a>'
        return self.page(f"{html}<table>{rows}</table>")


class Smf(Board):
    kind, thread_path, flood = "smf", "index.php?topic=2.0", 5
    password_field, logout = "passwrd", "index.php?action=logout;abc=123"
    cookie, error_box = "SMFCookie1=%7B%220%22%3A{}%2C", "errorbox"
    messages_left: ClassVar[float] = math.inf
    """Of the 20 in an hour."""

    def user(self, name):
        return f'<a href="index.php?action=profile;u={self.ids[name]}">{name}</a>'

    def fatal(self):
        return self.page(f"<div id=fatal_error><div class=padding>{NO}</div></div>", 403)

    def route(self, request, params, form):
        match params.get("action"), params.get("sa"):
            case "help", _:
                return self.page("")
            case "suggest", _ if params["abc"] == "123":
                names = (e for e in self.ids if e.lower().startswith(params["search"].lower()))
                return "".join(f'<item id="{self.ids[e]}"><![CDATA[{e}]]></item>' for e in names)
            case None, _:
                place = params["topic"].partition(".")[2]
                return self.topic(999 if "msg" in place else int(place) // self.page_size)
            case "pm", "send":
                return self.message_form(request, params, form)
            case "pm", _:
                return self.listing(request, params)
            case "post", _ if self.is_locked or ("msg" in params and not self.may_edit):
                return self.fatal()
            case "post", _:
                return self.post_form(request, params, form)

    def quoted(self, request, note):
        about = f"author={note.author} link=msg={note.id} date={int(note.at)}"
        return self.form(request, f"[quote {about}]\n{note.text}\n[/quote]")

    def is_flooding(self, what):
        is_too_soon = self.left_to_wait(what)
        self._last_sent[what] = self.clock.now()  # a refused try starts the clock again
        return is_too_soon

    def message_form(self, request, params, form):
        if self.messages_left <= 0:
            return self.fatal()
        if "pmsg" in params:
            return self.quoted(request, self.open(params["pmsg"]))
        if request.method == "GET":
            return self.form(request, purpose="message")
        if (to := self.name_of(form["recipient_to[]"])) in self.refused:
            return self.form(request, form["message"], self.error())
        if self.is_flooding("message"):
            return self.fatal()
        self.add_message(to, form | {"subject": form["subject"][:80]})
        self.messages_left -= 1
        return redirect("index.php?action=pm;done=sent")

    def post_form(self, request, params, form):
        if "quote" in params:
            return self.quoted(request, self.find(self.posts, params["quote"]))
        edited = self.find(self.posts, params["msg"]) if "msg" in params else None
        if request.method == "GET":
            unseen = f'<div class=errorbox style="display: none">{NO}</div>'
            more = unseen + hidden(last_msg=self.posts[-1].id)
            return self.form(request, edited.text if edited else "", more)
        is_overtaken = int(form.get("last_msg", self.posts[-1].id)) != self.posts[-1].id
        if is_overtaken or len(form["message"]) > 20_000:
            return self.form(request, form["message"], self.error())
        if edited:
            edited.text = form["message"]
        elif self.is_flooding("post"):
            return self.fatal()
        else:  # a picture that it does not take is dropped without a word
            size = len(form.get("attachment[]", b""))
            self.add_post(form["message"], self.takes_pictures and 0 < size <= 131_072)
        return redirect("index.php?topic=2.new#new")

    def topic(self, page):
        page, posts = self.slice_of(self.visible_posts(), page)
        html = f'<link rel=prev href="?topic=2.{(page - 1) * self.page_size}">' if page else ""
        for each in posts:
            html += f"""<div id=msg{each.id} class=windowbg>
                <div class=poster><h4>{self.user(each.author)}</h4></div>
                <div class=inner>{shown(each.text)}</div>
                {"<div class=attachments></div>" if each.pictures else ""}</div>"""
        return self.page(f"<div id=forumposts>{html}</div>")

    def listing(self, request, params):
        is_sent, page = params.get("f") == "sent", int(params.get("page", 0))
        notes, has_more = self.folder(is_sent, page)
        more = f'<a class=nav_page href="?{request.query};page={page + 1}">x</a>'
        html = f"<div class=pagelinks><b class=current_page></b>{more if has_more else ''}</div>"
        if not is_sent and (params.get("sa") != "search2" or "show_complete" in params):
            for each in notes:
                if params.get("search", "") in each.subject:
                    body = shown(self.open(each.id).text)
                    html += f"<div class=inner id=msg_{each.id}>{body}</div>"
        rows = "".join(
            f'<tr><td><a href="#msg{each.id}">{escape(each.subject)}</a></td>'
            f"<td>{self.user(each.to if is_sent else each.author)}</td></tr>"
            for each in notes
        )
        return self.page(
            f"<div class=pagesection>{html}</div><table class=table_grid>{rows}</table>"
        )
