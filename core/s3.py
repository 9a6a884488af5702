"""Storage on S3 that gives up on a silent server long before a stage's time limit, so that its jobs wait."""

from typing import Any

from boto3.s3.transfer import TransferConfig
from botocore.config import Config
from storages.backends.s3 import S3Storage

from core.limits import MB

CONNECT_SECONDS = 5
READ_SECONDS = 15  # of silence, and not for a whole file


class ImpatientS3Storage(S3Storage):
    def get_default_settings(self) -> dict[str, Any]:
        retries = {"mode": "standard", "total_max_attempts": 2}
        return super().get_default_settings() | {
            "client_config": Config(connect_timeout=CONNECT_SECONDS, read_timeout=READ_SECONDS, retries=retries),
            "transfer_config": TransferConfig(num_download_attempts=1),
            "max_memory_size": 20 * MB,  # a larger file is spooled to disk
        }
