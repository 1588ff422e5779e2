#include "server/http/suite_client.h"

#include <httplib.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "api/formats/text.h"
#include "engine/core/error.h"

namespace pgon {
namespace {

constexpr std::string_view kSuites = "/v1/suites";
constexpr time_t kPatience = 60;

std::string percent_encoded(std::string_view path) {
  std::string text;
  for (const unsigned char c : path) {
    const bool plain = std::isalnum(c) != 0 || c == '/' || c == '.' || c == '-' || c == '_';
    text += plain ? std::string(1, char(c)) : fmt::format("%{:02X}", c);
  }
  return text;
}

std::string refusal(const httplib::Response& response) {
  const auto problem = nlohmann::json::parse(response.body, nullptr, false);
  const bool detailed = problem.contains("detail") && problem["detail"].is_string();
  return fmt::format("the server answered {}: {}", response.status,
                     detailed ? problem["detail"].get<std::string>() : quoted_text(response.body));
}

}  // namespace

ServerUrl::ServerUrl(const std::string& url, const std::string& suite_name) {
  const std::string whole = url.find("://") == std::string::npos ? "http://" + url : url;
  if (!whole.starts_with("http://") && !whole.starts_with("https://")) {
    reject("{} is not an http or https URL", quoted_text(url));
  }
  origin = whole.substr(0, whole.find('/', whole.find("://") + 3));
  suite_path = whole.substr(origin.size());
  while (suite_path.ends_with('/')) suite_path.pop_back();
  if (suite_path.find(kSuites) == std::string::npos) suite_path += kSuites;
  if (suite_path.ends_with(kSuites)) suite_path += '/' + percent_encoded(suite_name);
}

bool ServerUrl::is_loopback() const {
  std::string_view host = std::string_view(origin).substr(origin.find("://") + 3);
  const std::size_t colon = host.find_last_not_of("0123456789");
  if (colon != std::string_view::npos && host[colon] == ':') host = host.substr(0, colon);
  return host == "localhost" || host == "127.0.0.1" || host == "[::1]";
}

std::optional<std::string> SuiteClient::describe() const {
  return send("GET", {});
}

void SuiteClient::put(const File& file) const {
  send("PUT", file);
}

void SuiteClient::remove(const std::string& file) const {
  send("DELETE", {file});
}

std::optional<std::string> SuiteClient::send(const std::string& method, const File& file) const {
  std::signal(SIGPIPE, SIG_IGN);  // a server that refuses early closes the connection
  httplib::Client client(url_.origin);
  client.set_url_encode(false);
  client.set_tcp_nodelay(true);
  client.set_read_timeout(kPatience);
  client.set_write_timeout(kPatience);
  httplib::Request request;
  request.method = method;
  request.path = url_.suite_path + (file.name.empty() ? "" : '/' + percent_encoded(file.name));
  request.body = file.bytes;
  request.headers = {{"Authorization", "Bearer " + token_},
                     {"Content-Type", "application/octet-stream"}};
  const httplib::Result result = client.send(request);
  if (!result) {
    reject("no answer from {} ({} error)", url_.origin, httplib::to_string(result.error()));
  }
  if (result->status == 404 && method != "PUT") return std::nullopt;
  if (method == "GET" && result->status == 400) {
    reject(
        "{} cannot be listed; if its copy on the server is damaged, DELETE that and push again; {}",
        url_.suite_path, refusal(*result));
  }
  if (result->status / 100 != 2)
    throw Error(Fault::invalid, refusal(*result), {.source = file.name});
  return result->body;
}

}  // namespace pgon
