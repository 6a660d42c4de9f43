import os
from typing import Any

from django.core.files.uploadhandler import TemporaryFileUploadHandler


class NamelessFileUploadHandler(TemporaryFileUploadHandler):
    """A file without a name goes with its process, so a killed web server leaves no upload on the disk."""

    def new_file(self, *arguments: Any, **options: Any) -> None:
        super().new_file(*arguments, **options)
        os.unlink(self.file.temporary_file_path())
