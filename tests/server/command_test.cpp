#include <gmock/gmock.h>

#include "tests/support/in_folder.h"
#include "tests/support/png.h"
#include "tests/support/scenes.h"

namespace pgon::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::StartsWith;

class CommandLine : public InFolder {
 protected:
  CommandLine() { write_file(folder_ / "t.pgon", kTriangle); }
};

TEST_F(CommandLine, FilesAndStreamsGiveTheSamePicture) {
  const std::string png = output("pgon render t.pgon");
  EXPECT_EQ(decode_png(png).at(1, 4), 0xff0000ffU);
  for (const char* command :
       {"pgon render < t.pgon", "cat t.pgon | pgon render - -o -", "pgon render -- t.pgon",
        "pgon render -o a.png t.pgon && cat a.png", "pgon render t.pgon --output=b && cat b",
        "pgon render /dev/stdin -o /dev/stdout < t.pgon | cat", "pgon render t.pgon --threads 3"}) {
    EXPECT_TRUE(output(command) == png) << command;
  }
}

TEST_F(CommandLine, TheExtensionPicksTheFormatUnlessAFlagDoes) {
  EXPECT_THAT(output("pgon render t.pgon -o a.PPM && cat a.PPM"), StartsWith("P6"));
  EXPECT_EQ(output("pgon render t.pgon -o a.txt && cat a.txt"),
            output("pgon render t.pgon --format text"));
  EXPECT_THAT(output("pgon render t.pgon -o a.ppm --format png && cat a.ppm"),
              StartsWith("\x89PNG"));
}

TEST_F(CommandLine, ATerminalGetsTextAndNeverAPictureFile) {
  const auto at_terminal = [&](const std::string& command) {
    return run("script -qec " + shell_word(command) + " /dev/null");
  };
  EXPECT_THAT(at_terminal("pgon render t.pgon").out, HasSubstr("\x1b["));
  EXPECT_THAT(at_terminal("pgon render t.pgon --format png").out, HasSubstr("-o FILE"));
  EXPECT_THAT(at_terminal("pgon render").out, HasSubstr("name a file"));
  at_terminal("pgon render t.pgon -o picture");
  EXPECT_THAT(read_file(folder_ / "picture"), StartsWith("\x89PNG"));
}

TEST_F(CommandLine, AFailureLeavesTheOutputAsItWas) {
  write_file(folder_ / "bad.pgon", "3\n1 1\n1 x\n5 1\n");
  write_file(folder_ / "out.ppm", "before");
  EXPECT_THAT(refusal("pgon render bad.pgon -o out.ppm"), StartsWith("bad.pgon:3: "));
  EXPECT_THAT(refusal("ulimit -f 1; pgon render t.pgon -o out.ppm"),
              StartsWith("out.ppm: cannot write"));
  EXPECT_EQ(read_file(folder_ / "out.ppm"), "before");
  EXPECT_EQ(output("ls -A"), "bad.pgon\nout.ppm\nt.pgon\n");
}

TEST_F(CommandLine, OutputGoesThroughLinksAndKeepsModes) {
  output("mkdir d && ln -s real d/link && umask 027 && pgon spans t.pgon -o d/link");
  EXPECT_TRUE(fs::is_symlink(folder_ / "d/link"));
  EXPECT_EQ(read_file(folder_ / "d/real"), output("pgon spans t.pgon"));
  EXPECT_EQ(output("stat -c %a d/real"), "640\n");
  EXPECT_EQ(output("chmod 604 d/real && pgon spans t.pgon -o d/link && stat -c %a d/real"),
            "604\n");
}

TEST_F(CommandLine, StreamsAndPipesAreWrittenInPlace) {
  const std::string spans = output("pgon spans t.pgon");
  EXPECT_EQ(output("echo a; pgon spans t.pgon -o /dev/stdout; echo b"), "a\n" + spans + "b\n");
  EXPECT_EQ(output("mkfifo pipe; pgon spans t.pgon -o pipe & cat pipe"), spans);
  EXPECT_TRUE(fs::is_fifo(folder_ / "pipe"));
}

TEST_F(CommandLine, FileErrorsNameTheFileAndTheCause) {
  EXPECT_THAT(refusal("pgon render absent"), StartsWith("absent: cannot read: No such file"));
  EXPECT_THAT(refusal("pgon render ."), HasSubstr("Is a directory"));
  EXPECT_THAT(refusal("pgon render t.pgon -o no/a.png"), StartsWith("no/a.png: cannot write"));
  EXPECT_THAT(refusal("pgon render t.pgon -o ."), HasSubstr("Is a directory"));
  EXPECT_THAT(refusal("pgon render t.pgon > /dev/full"), HasSubstr("No space"));
}

TEST_F(CommandLine, MistakesGetTheNearestName) {
  EXPECT_THAT(refusal("pgon rendr t.pgon"), AllOf(HasSubstr("rendr"), HasSubstr("render")));
  EXPECT_THAT(refusal("pgon render t.pgon --widht 9"), HasSubstr("--width"));
  EXPECT_THAT(refusal("pgon render --fill_rule=nonzero t.pgon"), HasSubstr("--fill-rule"));
  EXPECT_THAT(refusal("pgon render t.pgon --sample centre"), HasSubstr("center"));
  EXPECT_THAT(refusal("pgon render t.pgon --width"), HasSubstr("--width"));
  EXPECT_THAT(refusal("pgon render t.pgon out.png"), HasSubstr("unexpected argument"));
  EXPECT_THAT(refusal("pgon render t.pgon --max-body lots"), HasSubstr("64M"));
  EXPECT_THAT(refusal("pgon"), HasSubstr("Usage"));
}

TEST_F(CommandLine, PrintsHelpAndTheVersion) {
  EXPECT_THAT(output("pgon --help"), AllOf(HasSubstr("render"), HasSubstr("serve")));
  EXPECT_THAT(output("pgon render --help"),
              AllOf(HasSubstr("--fill-rule"), HasSubstr("even-odd|nonzero")));
  EXPECT_EQ(output("pgon help render"), output("pgon render -h"));
  EXPECT_THAT(output("pgon serve --help"), HasSubstr("PGON_PORT"));
  EXPECT_THAT(output("pgon --version"), MatchesRegex("pgon [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

TEST_F(CommandLine, LimitsComeFromFlagsBeforeTheEnvironment) {
  EXPECT_THAT(refusal("PGON_MAX_SIDE=49 pgon render t.pgon"), HasSubstr("--max-side"));
  output("PGON_MAX_SIDE=49 pgon render t.pgon --max-side 50");
  output("pgon render t.pgon --max-body 20");
  EXPECT_THAT(refusal("pgon render t.pgon --max-body 19"), HasSubstr("--max-body"));
  EXPECT_THAT(refusal("pgon render --max-body 1MiB < /dev/zero"), HasSubstr("1048576"));
  EXPECT_THAT(refusal("pgon render t.pgon --width 4000 --height 4000 --format ppm --max-memory 9M"),
              HasSubstr("--max-memory"));
}

TEST_F(CommandLine, WarningsGoToStderrAndABadBatchLineToTheExitCode) {
  const ShellResult warned = run(R"(printf '3\n0 0\n0 90\n90 0\n' | pgon spans)");
  EXPECT_EQ(warned.exit_code, 0);
  EXPECT_THAT(warned.err, StartsWith("warning: "));
  const ShellResult batch = shell("pgon spans --input ndjson", ".", "{\n" + kJsonTriangle + "\n");
  EXPECT_EQ(batch.exit_code, 2);
  EXPECT_THAT(batch.out, MatchesRegex("[^\n]*detail[^\n]*\n[^\n]*spans[^\n]*\n"));
}

}  // namespace
}  // namespace pgon::test
