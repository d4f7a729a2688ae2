"""SeaweedFS on loopback, with made-up keys. Its program `weed` must be on PATH."""

import json
import os
import socket
import subprocess
import time
from contextlib import ExitStack, suppress

import s3fs

KEY, SECRET = "made-up-key", "made-up-secret"
SERVICES = "master", "volume", "filer", "s3"


def free_ports(count):
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


class Server:
    def __init__(self, folder):
        ports = iter(free_ports(2 * len(SERVICES)))
        self._ports = {f"{name}.port{kind}": next(ports) for name in SERVICES for kind in ("", ".grpc")}
        self._folder, self.address = folder, f"http://127.0.0.1:{self._ports['s3.port']}"
        keys = [{"accessKey": KEY, "secretKey": SECRET}]
        identity = {"name": "tests", "credentials": keys, "actions": ["Admin", "Read", "Write", "List"]}
        (folder / "keys.json").write_text(json.dumps({"identities": [identity]}))
        self.environment = {
            "AWS_ACCESS_KEY_ID": KEY,
            "AWS_SECRET_ACCESS_KEY": SECRET,
            "AWS_ENDPOINT_URL": self.address,
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_CONFIG_FILE": os.devnull,
            "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
            "no_proxy": "127.0.0.1",
        }

    def start(self):
        """Call it with `environment` in force. It returns once the bucket `runs` takes a file."""
        settings = {"dir": self._folder, "ip": "127.0.0.1", "ip.bind": "127.0.0.1", **self._ports}
        settings |= {"s3.config": self._folder / "keys.json", "s3.port.iceberg": 0, "master.telemetry": "false"}
        settings |= {"volume.max": 64, "master.volumeSizeLimitMB": 512, "volume.minFreeSpace": 0}
        command = ["weed", "server", "-s3", *(f"-{name}={value}" for name, value in settings.items())]
        with open(self._folder / "log", "ab") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, cwd=self._folder)
        self.files = s3fs.S3FileSystem(skip_instance_cache=True, use_listings_cache=False)
        for _ in range(600):
            assert self.process.poll() is None, (self._folder / "log").read_text()[-2000:]
            with suppress(OSError), socket.create_connection(("127.0.0.1", self._ports["s3.port"])):
                self.files.makedirs("runs", exist_ok=True)
                self.files.pipe("runs/ready", bytes(1 << 16))
                return
            time.sleep(0.2)
        raise TimeoutError("SeaweedFS did not start")

    def kill(self):
        self.process.kill()
        self.process.wait()
