"""HTTP for agents, threads and runs."""

from fastapi import APIRouter

from dianji.agents.routes import agents, runs, threads

router = APIRouter()
for module in (agents, threads, runs):
    router.include_router(module.router)
