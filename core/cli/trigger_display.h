#pragma once

#include "contract/triggers.h"

namespace trainyard {

std::string describeTrigger(const api::Trigger& trigger);
std::string describeTriggers(const std::vector<api::Trigger>& triggers);
std::string describeFirings(const std::vector<api::Firing>& firings);

} // namespace trainyard
