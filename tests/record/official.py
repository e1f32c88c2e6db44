"""Any record, written out in the official formats and served on loopback with scripted faults."""

import csv
import hashlib
import io
import json
import threading
import zipfile
from collections import defaultdict
from contextlib import suppress
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from receipts_core.record.senate.items import measure_label
from receipts_core.record.senate.versions import versions_of

WEB_PAGE = b"<!DOCTYPE html><html><body>Roll call vote not available</body></html>"


def tag(name, *inside):
    return f"<{name}>{''.join(inside)}</{name}>"


def fields(**values):
    return "".join(tag(name, "" if value is None else escape(str(value))) for name, value in values.items())


def document(body):
    return f'<?xml version="1.0" encoding="UTF-8"?>{body}'.encode()


def lis(senator):
    return senator.lis or f"L{senator.bioguide}"


def vote_xml(vote, senators):
    cited = measure_label(vote.measure_id) if vote.measure_id else vote.treaty
    documents = [("PN", number[2:]) for number in vote.nomination or ()]
    if vote.amendment_number:
        documents.append(("S.Amdt.", None))
    elif cited:
        documents.append(cited.rsplit(" ", 1))
    members = (
        f"<member><last_name>{escape(senators[who].last)}</last_name><state>{senators[who].state}</state>"
        f"<vote_cast>{position}</vote_cast><lis_member_id>{lis(senators[who])}</lis_member_id></member>"
        for who, position in vote.positions.items()
    )
    about = fields(
        congress=vote.congress,
        session=vote.session,
        vote_number=vote.number,
        vote_date=f"{vote.date:%B} {vote.date.day}, {vote.date.year},  08:58 PM",
        vote_question_text=vote.question_text,
        vote_document_text=vote.description,
        vote_result_text=vote.result_text,
        question=vote.question,
        vote_title=vote.title,
        majority_requirement=vote.majority_requirement,
        vote_result=vote.result,
    )
    amendment = fields(
        amendment_number=vote.amendment_number and f"S.Amdt. {vote.amendment_number}",
        amendment_to_document_number=vote.amendment_number and cited,
        amendment_purpose=vote.amendment_purpose or "No Statement of Purpose on File.",
    )
    cast = list(vote.positions.values())
    return document(
        tag(
            "roll_call_vote",
            about,
            *(tag("document", fields(document_type=kind, document_number=number)) for kind, number in documents),
            tag("amendment", amendment),
            tag("count", fields(yeas=cast.count("Yea"), nays=cast.count("Nay") or None)),
            tag("tie_breaker", fields(tie_breaker_vote=vote.tie_breaker)),
            tag("members", *members),
        )
    )


def menu_xml(congress, session, votes):
    entries = (tag("vote", fields(vote_number=f"{vote.number:05}", title=vote.title)) for vote in reversed(votes))
    return document(tag("vote_summary", fields(congress=congress, session=session), tag("votes", *entries)))


def bill_xml(measure):
    titles = [("Official Title as Introduced", measure.official_title)]
    titles += [("Short Titles as Introduced", title) for title in measure.short_titles or ()]
    summaries = (
        fields(
            actionDate=version.date,
            actionDesc=version.version,
            text="".join(tag("p", escape(line)) for line in version.text.split("\n")),
        )
        for version in versions_of(measure)
    )
    cosponsors = (
        fields(
            bioguideId=backer.bioguide,
            sponsorshipDate=backer.date,
            sponsorshipWithdrawnDate=backer.date if backer.withdrawn is True else backer.withdrawn or None,
        )
        for backer in measure.cosponsors or ()
    )
    action = measure.latest_action
    bill = [
        fields(number=measure.number, type=measure.type.upper(), congress=measure.congress),
        fields(introducedDate=measure.introduced, title=measure.title),
        tag("sponsors", tag("item", fields(bioguideId=measure.sponsor))),
        tag("cosponsors", *(tag("item", backer) for backer in cosponsors)),
        tag("policyArea", fields(name=measure.policy_area)),
        tag("summaries", *(tag("summary", summary) for summary in summaries)),
        tag("titles", *(tag("item", fields(titleType=kind, title=title)) for kind, title in titles)),
        tag("latestAction", fields(actionDate=action.date, text=action.text)) if action else "",
    ]
    return document(tag("billStatus", tag("bill", *bill)))


def legislators_json(senators):
    def person(senator):
        terms = [term.model_dump(mode="json") for term in senator.terms]
        fallback = {"start": "2023-01-03", "end": "2029-01-03", "state": senator.state, "party": senator.party}
        return {
            "id": {"bioguide": senator.bioguide, "lis": lis(senator)},
            "name": {"first": senator.first, "last": senator.last, "official_full": senator.name},
            "terms": [term | {"type": "sen"} for term in terms or [fallback]],
            "leadership_roles": [role.model_dump(mode="json") | {"chamber": "senate"} for role in senator.leadership],
        }

    return json.dumps([person(senator) for senator in senators]).encode()


def voteview_csvs(congress, votes, senators):
    icpsr = {who: number for number, who in enumerate(senators, start=100)}
    codes = {"Yea": 1, "Nay": 6, "Present": 7, "Not Voting": 9}
    tables = {
        "members": [["icpsr", "bioguide_id", "bioname", "state_abbrev", "party_code"]],
        "rollcalls": [
            ["rollnumber", "date", "session", "clerk_rollnumber", "bill_number", "vote_question", "vote_desc"]
        ],
        "votes": [["rollnumber", "icpsr", "cast_code"]],
    }
    tables["members"] += [
        [icpsr[who], who, f"{s.last.upper()}, {s.first}", s.state, 100] for who, s in senators.items()
    ]
    for roll, vote in enumerate(votes, start=1):
        cited = (
            vote.nomination[0].replace("-", "") if vote.nomination else (vote.measure_id or "").split("-")[0].upper()
        )
        described = vote.amendment_purpose or vote.description
        tables["rollcalls"].append([roll, vote.date, vote.session, vote.number, cited, vote.question, described])
        tables["votes"] += [[roll, icpsr[who], codes[position]] for who, position in vote.positions.items()]
    for name, (header, *rows) in tables.items():
        text = io.StringIO()
        csv.writer(text).writerows([["congress", "chamber", *header], *([congress, "Senate", *row] for row in rows)])
        yield f"/voteview/{name}/S{congress}_{name}.csv", text.getvalue().encode()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def official_files(senators, votes, measures, changed=()):
    """By path. The bills in `changed` were altered after their zip was made."""
    senators = {senator.bioguide: senator for senator in senators}
    first, *others = senators.values()
    files = {
        "/people/legislators-historical.json": legislators_json([first]),
        "/people/legislators-current.json": legislators_json(others),
    }
    for congress in {vote.congress for vote in votes}:
        held = sorted(
            (vote for vote in votes if vote.congress == congress), key=lambda vote: (vote.session, vote.number)
        )
        files.update(voteview_csvs(congress, held, senators))
        for session in (1, 2):
            listed = [vote for vote in held if vote.session == session]
            files[f"/senate/roll_call_lists/vote_menu_{congress}_{session}.xml"] = menu_xml(congress, session, listed)
            for vote in listed:
                name = f"vote{congress}{session}/vote_{congress}_{session}_{vote.number:05}.xml"
                files[f"/senate/roll_call_votes/{name}"] = vote_xml(vote, senators)
        for kind in ("s", "sres", "sjres", "sconres", "hr", "hjres", "hconres"):
            bills = [measure for measure in measures if (measure.congress, measure.type) == (congress, kind)]
            files.update(_bill_files(congress, kind, bills, changed))
    return files


def _bill_files(congress, kind, bills, changed):
    names = {bill.id: f"BILLSTATUS-{congress}{kind}{bill.number}.xml" for bill in bills}
    folder = {names[bill.id]: bill_xml(bill) for bill in bills}
    later = [names[key] for key in changed if key in names]
    folder[f"BILLSTATUS-{congress}-{kind}.zip"] = zipped({name: folder[name] for name in folder if name not in later})
    listing = [
        {"name": name, "formattedLastModifiedTime": f"0{2 if name in later else 1}-Sep-2026 06:00"} for name in folder
    ]
    yield f"/govinfo/json/BILLSTATUS/{congress}/{kind}", json.dumps({"files": listing}).encode()
    yield from ((f"/govinfo/BILLSTATUS/{congress}/{kind}/{name}", content) for name, content in folder.items())


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        sites = self.server
        body, fault = sites.files.get(self.path), sites.fault_for(self.path)
        if callable(fault):
            fault = fault()
        etag = f'"{hashlib.sha256(body or b"").hexdigest()}"'
        if isinstance(fault, bytes):
            self._answer(200, fault)
        elif fault == "cut":
            self._answer(200, body[: len(body) // 2], {"Content-Length": len(body)})
            self.close_connection = True
        elif fault == "redirect":
            self._answer(302, b"", {"Location": "/not-available.htm"})
        elif fault or body is None:
            self._answer(fault or 404, WEB_PAGE, {"Retry-After": sites.retry_after})
        elif self.headers["If-None-Match"] == etag:
            self._answer(304, b"")
        else:
            self._answer(200, body, {"ETag": etag})

    def _answer(self, status, body, headers=None):
        self.server.log.append((self.path, status))
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | (headers or {})).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *ignored):
        pass


class Sites(ThreadingHTTPServer):
    """All four sources. `always[part]` and `once[part]` are faults for paths that contain `part`.

    A fault is a status, "cut", "redirect", other bytes to send, or a function that returns one of those.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files, self.log, self.always, self.once = {}, [], {"/not-available": WEB_PAGE}, defaultdict(list)
        self.retry_after = 0
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def fault_for(self, path):
        waiting = next((faults for part, faults in self.once.items() if part in path and faults), None)
        return waiting.pop(0) if waiting else next((fault for part, fault in self.always.items() if part in path), None)

    def point(self, workspace):
        base = f"http://127.0.0.1:{self.server_port}"
        places = {"senate": "senate", "govinfo": "govinfo", "voteview": "voteview", "legislators": "people"}
        workspace.change_settings(**{f"{name}_url": f"{base}/{place}" for name, place in places.items()})

    def downloads(self):
        """The files sent whole since this was last called, leaving out GovInfo's listings."""
        sent, self.log = self.log, []
        return [path.split("/")[-1] for path, status in sent if status == 200 and "/json/" not in path]

    def __exit__(self, *raised):
        self.shutdown()
        self.server_close()
