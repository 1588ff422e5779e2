// The playground: the files in server/web, and the scenes in examples/ for its menu.

#include <algorithm>
#include <array>

#include "api/formats/embedded.h"
#include "api/formats/json_text.h"
#include "api/formats/text.h"
#include "engine/core/error.h"
#include "server/http/routes.h"

namespace pgon {

EmbeddedFiles web_files();
EmbeddedFiles example_files();

namespace {

// Trusted types make the browser refuse any string that is assigned as markup.
constexpr const char* kPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'";

const char* type_of(std::string_view name) {
  static constexpr std::array<std::pair<std::string_view, const char*>, 5> kTypes{{
      {".html", "text/html; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".svg", "image/svg+xml"},
      {".json", "application/json"},
  }};
  for (const auto& [extension, type] : kTypes) {
    if (name.ends_with(extension)) return type;
  }
  return "text/plain; charset=utf-8";
}

// Without no-cache a browser could mix the modules of two versions.
HttpResponse file_response(std::string_view name, std::string_view bytes) {
  return {200,
          type_of(name),
          std::string(bytes),
          {{"Content-Security-Policy", kPolicy}, {"Cache-Control", "no-cache"}}};
}

HttpResponse serve_file(EmbeddedFiles files, std::string_view name) {
  const EmbeddedFile& file = find_file(files, name);
  return file_response(file.name, file.bytes);
}

void add_folder(Router& router, const std::string& prefix, std::vector<EmbeddedFile> files) {
  router.add("GET", prefix + '*', [prefix, files = std::move(files)](Exchange& exchange) {
    return serve_file(files, std::string_view(exchange.request.path).substr(prefix.size()));
  });
}

bool is_scene(const EmbeddedFile& file) {
  return file.name.find('/') == std::string_view::npos &&
         (file.name.ends_with(".pgon") || file.name.ends_with(".json") ||
          file.name.ends_with(".obj"));
}

std::string list_examples(const std::vector<EmbeddedFile>& examples) {
  std::string json = R"({"examples":[)";
  for (const auto& [name, bytes] : examples) {
    const bool camera =
        name.ends_with(".obj") || bytes.find(R"("camera")") != std::string_view::npos;
    json += json.ends_with('[') ? R"({"file":)" : R"(,{"file":)";
    append_json_string(json, name);
    json += fmt::format(R"(,"camera":{}}})", camera);
  }
  return json + "]}\n";
}

}  // namespace

void add_playground_routes(Router& router) {
  const std::vector<EmbeddedFile> page(web_files().begin(), web_files().end());
  router.add("GET", "/", [page](Exchange&) { return serve_file(page, "index.html"); });
  add_folder(router, "/web/", page);

  std::vector<EmbeddedFile> examples;
  std::ranges::copy_if(example_files(), std::back_inserter(examples), is_scene);
  router.add("GET", "/examples", [list = list_examples(examples)](Exchange&) {
    return file_response("examples.json", list);
  });
  add_folder(router, "/examples/", examples);
}

}  // namespace pgon
