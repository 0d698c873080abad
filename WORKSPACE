workspace(name = "linkrank")

load("//tools/bazel:repositories.bzl", "development_repositories", "linkrank_repositories")

linkrank_repositories()

development_repositories()
