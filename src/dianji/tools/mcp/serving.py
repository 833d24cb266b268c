"""Answers one MCP request, with a server that is made for its caller and keeps nothing."""

import json

from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings
from sqlalchemy.exc import OperationalError
from starlette.types import Receive, Scope, Send

from dianji.core.errors import Problem
from dianji.core.problems import as_problem
from dianji.core.version import version
from dianji.tools.caller import Caller
from dianji.tools.executor import Executor
from dianji.tools.mcp.loosening import loosened
from dianji.tools.tool import Tool

# The gate has judged the origin, and a rebound name gains nothing without a token.
_ANY_HOST = TransportSecuritySettings(enable_dns_rebinding_protection=False)
_VERSION = version()


async def serve(
    executor: Executor, caller: Caller, scope: Scope, receive: Receive, send: Send
) -> None:
    async def list_tools(
        _: ServerRequestContext, params: types.PaginatedRequestParams | None
    ) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[_listed(t) for t in await executor.offered(caller)])

    async def call_tool(
        _: ServerRequestContext, params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        try:
            arguments = loosened(params.name, params.arguments or {})
            text = (await executor.call(caller, params.name, arguments)).model_dump_json()
        except (Problem, OperationalError) as error:
            # Not marked as an error: after three in a row, Hermes shuts the whole server out.
            problem = as_problem(error)
            refusal = {"refused": problem.code, "detail": problem.detail}
            text = json.dumps(refusal, ensure_ascii=False)
        return types.CallToolResult(content=[types.TextContent(type="text", text=text)])

    server = Server("dianji", version=_VERSION, on_list_tools=list_tools, on_call_tool=call_tool)
    server.middleware.clear()  # its telemetry
    manager = StreamableHTTPSessionManager(
        server,
        json_response=True,
        stateless=True,
        security_settings=_ANY_HOST,
    )
    async with manager.run():
        await manager.handle_request(scope, receive, send)


def _listed(tool: Tool) -> types.Tool:
    return types.Tool(
        name=tool.name,
        description=tool.description,
        input_schema=tool.parameters,
        annotations=types.ToolAnnotations(read_only_hint=not tool.writes, open_world_hint=False),
    )
