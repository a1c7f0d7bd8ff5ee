import subprocess
import sys
from pathlib import Path

from tests.support.processes import serving


def test_schemathesis_finds_no_server_error(tmp_path, visit):
    with serving(tmp_path / "data") as server:
        client = visit(server).sign_up()
        client.follow(client.start_duel("house:random", "house:random")).ending()
        finished = subprocess.run(
            [
                *(Path(sys.executable).with_name("schemathesis"), "run"),
                f"{server.url}/openapi.json",
                f"--header=Cookie: snakeyard_session={client.cookies['snakeyard_session']}",
                "--checks=not_a_server_error,response_schema_conformance",
                "--phases=examples,coverage,fuzzing",
                "--exclude-path=/api/logout",
                "--max-examples=15",
                "--seed=1",
                "--suppress-health-check=all",
            ],
            capture_output=True,
            text=True,
            cwd=tmp_path,
        )
    assert finished.returncode == 0, finished.stdout
