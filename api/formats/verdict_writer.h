#pragma once

#include <string>
#include <string_view>

#include "engine/judge/audit.h"
#include "engine/judge/verdict.h"

namespace pgon {

// The JSON forms are one line, without a line break; the text forms end in one.

std::string verdict_json(const Verdict& verdict);
std::string verdict_text(const Verdict& verdict);
// The spans of each kind of mark, and the corner from which a picture counts their rows.
std::string marks_json(const Verdict& verdict, Origin origin, const Job& job);

std::string audit_json(const AuditReport& report);
std::string audit_text(const AuditReport& report);

std::string catalogue_json();
std::string catalogue_text();

}  // namespace pgon
