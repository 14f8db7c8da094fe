// No command replaces its own input, or one of its outputs with another.
#include "support/catch.hpp"
#include "support/program.hpp"

namespace isodeck::testing {
namespace {

constexpr const char* kUsersFiles =
    "echo 0000 0111 1002 >h.txt; echo 1 1 >b.txt; echo 00 . . . . . . . . >p.txt; ln -s h.txt "
    "link\n"
    "printf '[[job]]\\nname = \"j\"\\ncommand = \"hand info\"\\nhand = \"h.txt\"\\n' >g.toml\n"
    "isodeck enumerate -n 3 --shard 0/1 -o s.json; isodeck run g.toml\n"
    "mkdir results/own; cp h.txt results/own/j.csv; sed s,h.txt,results/own/j.csv, g.toml "
    ">own.toml\n";
constexpr const char* kContents = "find . -type f | sort | xargs cksum";

TEST_CASE("a result that would replace an input or another output is refused") {
  const Scratch scratch;
  REQUIRE(run_shell(kUsersFiles, scratch.folder()).status == 0);
  const std::string before = run_shell(kContents, scratch.folder()).out;
  for (const char* command :
       {"enumerate -n 3 --list --checkpoint l.part -o l", "enumerate -n 3 --checkpoint c -o c.lock",
        "enumerate -n 3 --checkpoint c -o ./c", "caps search --target 4 --checkpoint c -o c",
        "enumerate -n 4 --by like:h.txt -o h.txt", "run g.toml -o g.toml", "run g.toml -o h.txt",
        "run g.toml -o results/g/j.csv", "run g.toml -o results/g/j.json", "run own.toml",
        "oeis check A034216 b.txt -o b.txt", "merge s.json -o s.json", "caps verify h.txt -o link",
        "caps verify - -o h.txt <h.txt", "hand info link -o h.txt", "hand iso 0000 h.txt -o h.txt",
        "quarto solve --pieces 3^2 --board 3x3 --position p.txt -o p.txt",
        "hand draw h.txt -o t.tex"}) {
    const Finished refused = run_shell(std::string("isodeck ") + command, scratch.folder());
    INFO(command << ": " << refused.err);
    CHECK(refused.status == 2);
    CHECK(run_shell(kContents, scratch.folder()).out == before);
  }
}

TEST_CASE("a hand may be rewritten in place, but not by a part of itself") {
  const Scratch scratch;
  const std::string path = scratch.write("h.txt", "0 1\n# incomplete: stopped early\n");
  const std::vector<std::string> swap{"hand", "apply", "0:120", path, "-o", path, "--deck", "3^1"};
  std::vector<std::string> each = swap;
  each.emplace_back("--each");
  CHECK(run_isodeck(each).status == 3);
  CHECK(read_file(path).starts_with("0 1\n"));
  CHECK(run_isodeck(swap).status == 0);
  CHECK(read_file(path) == "hand\n1 2\n");
}

TEST_CASE("-o writes through a link whose file is not there yet") {
  const Scratch scratch;
  CHECK(run_shell("mkdir d; ln -s d/new.csv link; isodeck count -n 3 -o link --format bfile; "
                  "readlink link; cat d/new.csv",
                  scratch.folder())
            .out == "d/new.csv\n3 20\n");
}

TEST_CASE("a b-file's lines, index and all, are no longer than the OEIS allows") {
  const std::vector<std::string> lines = lines_of(run_isodeck({"oeis", "A034197"}).out);
  CHECK(lines.back().size() > 990);
  for (const std::string& line : lines) CHECK(line.size() <= 1000);
}

}  // namespace
}  // namespace isodeck::testing
