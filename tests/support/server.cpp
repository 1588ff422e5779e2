#include "tests/support/server.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <stdexcept>
#include <utility>

#include "tests/support/shell.h"

namespace pgon::test {

std::string HttpReply::header(const std::string& name) const {
  const std::string label = "\r\n" + name + ": ";
  const std::size_t found = head.find(label);
  if (found == std::string::npos) return "";
  const std::size_t value = found + label.size();
  return head.substr(value, head.find("\r\n", value) - value);
}

HttpReply parse_reply(std::string_view bytes) {
  const std::size_t blank = bytes.find("\r\n\r\n");
  if (!bytes.starts_with("HTTP/1.1 ") || blank == std::string_view::npos) return {};
  const int status = std::stoi(std::string(bytes.substr(9, 3)));
  const std::string_view rest = bytes.substr(blank + 4);
  if (status == 100) return parse_reply(rest);
  return {status, std::string(bytes.substr(0, blank)), std::string(rest)};
}

TestServer::TestServer(const std::string& flags, const std::string& environment) {
  const std::string script = shell_preamble(folder()) + R"(exec env HOME="$PWD" )" +
                             R"(XDG_DATA_HOME="$PWD" )" + environment + " pgon serve --port 0 " +
                             flags + " 2>server.log";
  std::array<int, 2> ends{};
  pid_ = pipe2(ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
  if (pid_ < 0) throw std::runtime_error("cannot start a process");
  if (pid_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(ends[1], STDOUT_FILENO);
    execl("/bin/sh", "sh", "-c", script.c_str(), nullptr);
    _exit(127);
  }
  close(ends[1]);
  std::string line;
  for (char c = 0; read(ends[0], &c, 1) == 1 && c != '\n';) line += c;
  close(ends[0]);
  constexpr std::string_view kGreeting = "pgon listening on ";
  if (!line.starts_with(kGreeting)) {
    stop();
    throw std::runtime_error("the server did not start: " + line + log());
  }
  url_ = line.substr(kGreeting.size());
}

// A server that exits by itself also lets a sanitizer look for leaks.
TestServer::~TestServer() {
  signal(SIGTERM);
  const auto has_exited = [this] {
    siginfo_t child{};
    return pid_ <= 0 || waitid(P_PID, pid_, &child, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           child.si_pid != 0;
  };
  for (int i = 0; i < 1000 && !has_exited(); ++i) usleep(2000);
  signal(SIGKILL);
  wait();
}

HttpReply TestServer::curl(const std::string& target, const std::string& arguments,
                           std::string_view input) const {
  const std::string command =
      "curl -q -sgi --max-time 120 " + arguments + " " + shell_word(url_ + target);
  return parse_reply(shell(command, folder(), input).out);
}

void TestServer::signal(int number) const {
  if (pid_ > 0) kill(pid_, number);
}

int TestServer::wait() {
  int status = 0;
  if (pid_ <= 0 || waitpid(std::exchange(pid_, 0), &status, 0) < 0) return -1;
  return exit_code_of(status);
}

int TestServer::stop() {
  signal(SIGTERM);
  return wait();
}

}  // namespace pgon::test
