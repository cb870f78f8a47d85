"""A real git repository, with no configuration but a name."""

import os
import subprocess

ENVIRONMENT = {
    "PATH": os.environ["PATH"],
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    **dict.fromkeys(["GIT_AUTHOR_NAME", "GIT_COMMITTER_NAME"], "Test"),
    **dict.fromkeys(["GIT_AUTHOR_EMAIL", "GIT_COMMITTER_EMAIL"], "test@example.com"),
}


class Repository:
    def __init__(self, root):
        self.root = root
        self.git("init", "--initial-branch", "main")
        self.commit()

    def git(self, *arguments, check=True):
        command = ["git", *map(str, arguments)]
        done = subprocess.run(
            command, cwd=self.root, env=ENVIRONMENT, capture_output=True, text=True
        )
        assert done.returncode == 0 or not check, done.stdout + done.stderr
        return done.stdout

    def commit(self):
        self.git("add", "--all")
        self.git("commit", "--message", "Edit words")

    def merge(self, *works):
        """Does each work on a branch of its own from main, and then merges them all."""
        for number, work in enumerate(works):
            self.git("switch", "--create", f"work{number}", "main")
            work()
            self.commit()
        self.git("switch", "main")
        for number in range(len(works)):
            self.git("merge", "--no-edit", f"work{number}")
