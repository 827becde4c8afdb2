"""The stand-in's HTTP and Socket.IO front. It fails as silently as the real server does."""

import asyncio
from copy import deepcopy
from urllib.parse import quote, unquote
from uuid import uuid4

import socketio
from aiohttp import web

from tests.standins.planarally import initiative_events, shape_events  # noqa: F401
from tests.standins.planarally.campaign import HANDLERS, Campaign, Member
from tests.standins.planarally.loop import run
from tests.standins.planarally.payloads import ACCEPTED

NAMESPACE = "/planarally"
COOKIE = "AIOHTTP_SESSION"


class StandIn:
    def __init__(self, base_path=""):
        self.release = "2026.1.2"
        self.allows_signups = True
        self.faults = []
        """Each request that the real server would have dropped without a word."""
        self.ignored = set()
        """Events to acknowledge and not carry out."""
        self.unanswered = set()
        """Events to neither acknowledge nor carry out."""
        self._base_path = base_path
        self._passwords, self._sessions, self._campaigns = {}, {}, {}
        self._port = 0

    @property
    def address(self):
        return f"http://127.0.0.1:{self._port}{self._base_path}"

    @property
    def is_hanging(self):
        """It has left a request unanswered."""
        return bool(self._silenced)

    @property
    def accounts(self):
        return [*self._passwords]

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        """Start, or start again on the same port with all that was stored."""
        run(self._start())

    def stop(self):
        run(self._stop())

    async def _start(self):
        self._joined, self._silenced, self._sending = {}, set(), asyncio.Lock()
        self._sio = socketio.AsyncServer(async_mode="aiohttp")
        self._sio.on("connect", self._connect, namespace=NAMESPACE)
        self._sio.on("disconnect", self._disconnect, namespace=NAMESPACE)
        self._sio.on("*", self._event, namespace=NAMESPACE)
        app = web.Application()
        self._sio.attach(app, socketio_path=f"{self._base_path}/socket.io")
        api = f"{self._base_path}/api"
        app.router.add_get(f"{api}/version", self._version)
        app.router.add_get(f"{api}/rooms", self._list_rooms)
        app.router.add_post(f"{api}/rooms", self._create_room)
        app.router.add_post(f"{api}/register", self._register)
        app.router.add_post(f"{api}/login", self._login)
        app.router.add_post(f"{api}/invite", self._invite)
        app.router.add_post(f"{api}/users/delete", self._delete_account)
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self._port).start()
        self._port = self._runner.addresses[0][1]

    async def _stop(self):
        for task in self._silenced:
            task.cancel()
        await self._runner.cleanup()
        await self._sio.shutdown()
        for campaign in self._campaigns.values():
            campaign.clients.clear()

    def _user(self, request):
        return self._sessions.get(request.cookies.get(COOKIE))

    async def _version(self, request):
        return web.json_response({"release": self.release, "env": self.release})

    async def _register(self, request):
        if not self.allows_signups:
            raise web.HTTPForbidden
        body = await request.json()
        self._passwords[body["username"]] = body["password"]
        return await self._login(request)

    async def _login(self, request):
        body = await request.json()
        name = next((n for n in self._passwords if n.lower() == body["username"].lower()), None)
        if name is None or self._passwords[name] != body["password"]:
            raise web.HTTPUnauthorized
        response, session = web.json_response({"email": None}), uuid4().hex
        self._sessions[session] = name
        response.set_cookie(COOKIE, session)
        return response

    async def _create_room(self, request):
        name, creator = (await request.json())["name"], self._user(request)
        self._campaigns[creator, name] = Campaign(name, creator)
        return web.Response()

    async def _list_rooms(self, request):
        user, rooms = self._user(request), {"owned": [], "joined": []}
        for (creator, name), campaign in self._campaigns.items():
            if user in campaign.members:
                room = {"name": name, "creator": creator, "is_locked": False, "logo": None}
                rooms["owned" if user == creator else "joined"].append(room)
        return web.json_response(rooms)

    async def _invite(self, request):
        user, code = self._user(request), (await request.json())["code"]
        campaign = next((c for c in self._campaigns.values() if c.code == code), None)
        if campaign is None:
            raise web.HTTPNotFound
        campaign.members[user] = Member(user, 0, campaign.members[campaign.creator].location)
        where = (quote(part, safe="") for part in (campaign.creator, campaign.name))
        return web.json_response({"sessionUrl": "/".join(["/game", *where])})

    async def _delete_account(self, request):
        user = self._user(request)
        del self._passwords[user]
        for campaign in self._campaigns.values():
            campaign.members.pop(user, None)
        return web.Response()

    async def _connect(self, sid, environ):
        user = self._user(environ["aiohttp.request"])
        if user is None:
            await self._sio.emit("redirect", "/", to=sid, namespace=NAMESPACE)
            return True
        query = dict(unquote(pair).split("=")[:2] for pair in environ["QUERY_STRING"].split("&"))
        campaign = self._campaigns.get((query["user"], query["room"]))
        if campaign is None or user not in campaign.members:
            return False
        self._joined[sid] = campaign
        member = campaign.clients[sid] = campaign.members[user]
        arrival = {"client": sid, "player": member.id}
        campaign.send(campaign.others(sid), "Client.Connected", arrival)
        await self._flush(campaign)
        return True

    async def _disconnect(self, sid, reason):
        if campaign := self._joined.pop(sid, None):
            campaign.clients.pop(sid, None)
            for other in campaign.others(sid):
                departure = {"client": sid}
                await self._sio.emit("Client.Disconnected", departure, other, namespace=NAMESPACE)

    async def _event(self, event, sid, payload=None):
        campaign = self._joined[sid]
        if event in self.unanswered:
            await self._never_answer()
        try:
            ACCEPTED[event].validate_python(payload)
            if event in self.ignored:
                return None
            answer = deepcopy(HANDLERS[event](campaign, sid, event, payload))
        except (LookupError, ValueError) as error:
            # A write can always cross with a deletion, and asking after a shape is no fault.
            if not (isinstance(error, KeyError) and event in ACCEPTED):
                self.faults.append(f"{event}: {error!r}")
            await self._never_answer()
        await self._flush(campaign)
        return answer

    async def _never_answer(self):
        self._silenced.add(asyncio.current_task())
        await asyncio.Event().wait()

    async def _flush(self, campaign):
        messages, campaign.outbox = deepcopy(campaign.outbox), []
        async with self._sending:
            for sid, event, payload in messages:
                if event == "disconnect":
                    await self._sio.disconnect(sid, namespace=NAMESPACE)
                else:
                    await self._sio.emit(event, payload, to=sid, namespace=NAMESPACE)
