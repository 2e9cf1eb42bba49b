#pragma once

#include "protocol/workspace.h"
#include "store/notice_store.h"

namespace trainyard {

// Posts the notice to the channel's webhook, or runs its command. It blocks, and throws if that fails.
void deliverNotice(const Workspace& workspace, const NoticeChannel& channel, const Notice& notice);

// Throws unless it is an HTTP or HTTPS address.
void checkWebhookAddress(const std::string& address);

} // namespace trainyard
