workspace(name = "linkrank")

load("//tools/bazel:repositories.bzl", "linkrank_repositories")

linkrank_repositories()
