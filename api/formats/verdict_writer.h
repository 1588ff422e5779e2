#pragma once

#include <string>

#include "engine/judge/audit.h"
#include "engine/judge/verdict.h"

namespace pgon {

// The JSON forms are one line, without a line break; the text forms end in one.

std::string verdict_json(const Verdict& verdict);
std::string verdict_text(const Verdict& verdict);

std::string audit_json(const AuditReport& report);
std::string audit_text(const AuditReport& report);

}  // namespace pgon
