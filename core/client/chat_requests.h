#pragma once

#include "client/engine_client.h"
#include "contract/endpoint_tests.h"

namespace trainyard {

// A part of a language model's answer.
struct ChatPiece {
    std::string text;
    std::string model;     // NAME@VERSION
    bool cutShort = false; // the answer ends here because it has reached the most tokens
};

// Calls `heard` as the answer arrives, and returns at its end. Throws if it fails, also halfway.
void streamChat(EngineClient& client, const api::Chat& chat, const std::function<void(ChatPiece)>& heard);

} // namespace trainyard
