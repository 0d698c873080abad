// Snapshots through callers' functions and through files, when those work and when they fail.
#include <sys/resource.h>
#include <sys/stat.h>

#include <algorithm>
#include <csignal>
#include <filesystem>

#include "tests/snapshot/samples.h"
#include "tests/support/ranking.h"

namespace linkrank::test {
namespace {

namespace fs = std::filesystem;

template <class T, class Load>
void fail_each_call(const linkrank_context* context, Save<T> save, Load load, const char* sample) {
  const Blob whole = sealed(samples().at(sample));
  const Handle<T> handle = loaded(load, context, whole);
  const linkrank_context_info before = info_of(context);
  const auto sweep = [&](const char* words, Blob bytes, const auto& attempt) {
    Tape sound{bytes, 0, 50};
    attempt(sound.stream());
    CHECK((bytes == whole));
    const u64 calls = ~sound.calls_until_failure;
    CHECK(calls > 4);
    for (u64 nth = 0; nth < calls; ++nth) {
      Tape tape{bytes, 0, 50, nth};
      check_refused(LINKRANK_IO_ERROR, words, [&] { attempt(tape.stream()); });
      CHECK(info_of(context).host_bytes == before.host_bytes);
      CHECK(info_of(context).gpu_bytes == before.gpu_bytes);
    }
  };
  sweep("write function failed", Blob(whole.size()),
        [&](const linkrank_stream& stream) { call(save, handle, &stream, nullptr); });
  sweep("read function failed", whole,
        [&](const linkrank_stream& stream) { return create(load, context, &stream, nullptr); });
}

TEST_ON_DEVICES("each read and each write fails in turn") {
  const ContextHandle context = make_context(device);
  fail_each_call(context, linkrank_graph_save, linkrank_graph_load, "graph-accounts");
  fail_each_call(context, linkrank_id_map_save, linkrank_id_map_load, "ids-strings");
  fail_each_call(context, linkrank_ranking_save, linkrank_ranking_load, "ranking");
  fail_each_call(context, linkrank_tree_save, linkrank_tree_load, "tree");
}

TEST_CASE("snapshots can follow each other in a stream that gives a byte at a time") {
  const ContextHandle context = make_context(LINKRANK_CPU);
  Blob all;
  for (const auto& [name, parts] : samples()) std::ranges::copy(sealed(parts), back_inserter(all));
  Tape tape{all, 0, 1};
  for (const auto& [name, parts] : samples()) {
    CHECK((reloaded(context, parts.content, tape.stream()) == sealed(parts)));
  }
  CHECK(tape.position == all.size());
}

TEST_CASE("a stream that cannot be used is refused") {
  const ContextHandle context = make_context(LINKRANK_CPU);
  const TreeHandle tree = make_tree(context, {1});
  const auto refused = [&](linkrank_status status, const char* words, linkrank_stream stream) {
    check_fails(status, words, linkrank_tree_save, tree, &stream, nullptr);
  };
  Blob room(100);
  Tape tape{room};
  linkrank_stream both = tape.stream(), liar = both, without_user = both;
  without_user.size = offsetof(linkrank_stream, user);
  both.path = "tree";
  liar.write = [](void*, const void*, u64 length) { return static_cast<i64>(length) + 1; };
  refused(LINKRANK_INVALID_ARGUMENT, "stream->size is 0", {});
  refused(LINKRANK_INVALID_ARGUMENT, "stream->size is 32", without_user);
  refused(LINKRANK_INVALID_ARGUMENT, "either a path or a write", {sizeof(linkrank_stream)});
  refused(LINKRANK_INVALID_ARGUMENT, "either a path or a write", both);
  refused(LINKRANK_IO_ERROR, "returned 65 for 64 bytes", liar);
  refused(LINKRANK_IO_ERROR, "takes no more bytes", tape.stream());
  check_fails(LINKRANK_INVALID_ARGUMENT, "stream is NULL", linkrank_tree_load, context, nullptr,
              nullptr, TreeHandle().out());
}

class Folder {
 public:
  Folder() : path_((fs::temp_directory_path() / "linkrank-XXXXXX").string()) {
    REQUIRE(mkdtemp(path_.data()) != nullptr);
  }
  ~Folder() { fs::remove_all(path_); }
  Folder(const Folder&) = delete;

  std::string operator/(const char* name) const { return path_ + "/" + name; }
  long files() const { return std::distance(fs::directory_iterator(path_), {}); }

  void save(const linkrank_tree* tree, const char* name, linkrank_progress* progress = {}) const {
    const std::string path = *this / name;
    const linkrank_stream stream{.size = sizeof stream, .path = path.c_str()};
    call(linkrank_tree_save, tree, &stream, progress);
  }

  std::string root(const linkrank_context* context, const char* name) const {
    const std::string path = *this / name;
    const linkrank_stream stream{.size = sizeof stream, .path = path.c_str()};
    return root_of(create(linkrank_tree_load, context, &stream, nullptr));
  }

 private:
  std::string path_;
};

TEST_CASE("saving to a path replaces the file whole or not at all") {
  const ContextHandle context = make_context(LINKRANK_CPU, 3);
  const TreeHandle small = make_tree(context, {1}),
                   large = make_tree(context, std::vector<u64>(700'000, 2));
  const Folder folder;
  folder.save(small, "tree");
  fs::permissions(folder / "tree", fs::perms{0660});
  fs::create_symlink("tree", folder / "link");

  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{5'000'000, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  check_refused(LINKRANK_IO_ERROR, "/tree: File too large", [&] { folder.save(large, "tree"); });
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  const ProgressHandle progress = create(linkrank_progress_create);
  linkrank_progress_cancel(progress);
  check_refused(LINKRANK_CANCELLED, "cancelled", [&] { folder.save(large, "tree", progress); });
  CHECK(folder.root(context, "tree") == root_of(small));
  CHECK(folder.files() == 2);

  folder.save(large, "link");
  CHECK(folder.root(context, "tree") == root_of(large));
  CHECK(fs::is_symlink(folder / "link"));
  CHECK(fs::status(folder / "tree").permissions() == fs::perms{0660});
  CHECK(folder.files() == 2);
}

TEST_CASE("a path that holds no whole snapshot is refused, and named") {
  const ContextHandle context = make_context(LINKRANK_CPU);
  const TreeHandle tree = make_tree(context, std::vector<u64>(100, 2));
  const Folder folder;
  REQUIRE(mkfifo((folder / "pipe").c_str(), 0600) == 0);
  for (const auto& [name, words] : {std::pair("none/tree", "none/tree: No such file"),
                                    {"", "not a regular file"},
                                    {"pipe", "pipe: it is not a regular file"}}) {
    const char* const path = name;
    check_refused(LINKRANK_IO_ERROR, words, [&] { folder.save(tree, path); });
    check_refused(LINKRANK_IO_ERROR, words, [&] { folder.root(context, path); });
  }
  folder.save(tree, "tree");
  const u64 size = fs::file_size(folder / "tree");
  for (const auto& [length, words] : {std::pair(size + 1, "but the file has"),
                                      {size - 1, "cut short: it ends after"},
                                      {size - 99, "claims 100 leaves, but the file has only"},
                                      {0, "cut short: it ends after 0 bytes"}}) {
    fs::resize_file(folder / "tree", length);
    check_refused(LINKRANK_INVALID_ARGUMENT, words, [&] { folder.root(context, "tree"); });
  }
}

}  // namespace
}  // namespace linkrank::test
