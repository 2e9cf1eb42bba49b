#include "editor/draft.h"

#include "contract/serialise.h"
#include "kit/text.h"
#include "protocol/workspace.h"

namespace trainyard {

// A draft's file.
struct StoredDraft {
    int version = 0;
    std::string file;
    std::string savedText;
    std::string text;
};

namespace {

constexpr int kDraftVersion = 1;

fs::path draftFolder()
{
    return userDataFolder() / "drafts";
}

QString lockPath(const fs::path& draft)
{
    return qs(draft.native() + ".lock");
}

// A file that is damaged, or that another version wrote in another form, gives version 0.
StoredDraft readDraft(const fs::path& file)
{
    try {
        return api::decode<StoredDraft>(parseJson(readFile(file), "The draft"));
    } catch (const Error&) {
        return {};
    }
}

} // namespace

std::vector<Draft::Recovered> Draft::abandoned()
{
    std::vector<Recovered> drafts;
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(draftFolder(), error)) {
        QLockFile lock(lockPath(entry.path()));
        lock.setStaleLockTime(0);
        if (entry.path().extension() != ".json" || !lock.tryLock(0))
            continue;
        if (const StoredDraft draft = readDraft(entry.path()); draft.version == kDraftVersion)
            drafts.push_back({entry.path().stem(), draft.file, draft.savedText, draft.text});
    }
    return drafts;
}

Draft::Draft(const PipelineDocument& document, const std::string& id)
    : m_document(document),
      m_path(draftFolder() / ((id.empty() ? randomHex(16) : id) + ".json")),
      m_lock(lockPath(m_path))
{
    std::error_code error;
    fs::create_directories(draftFolder(), error);
    m_lock.setStaleLockTime(0);
    m_lock.tryLock(0);
    m_writer.setMaxThreadCount(1);
    m_pause.setSingleShot(true);
    connect(&m_pause, &QTimer::timeout, this, &Draft::store);
    connect(&document, &PipelineDocument::savedStateChanged, this, [this] {
        if (!m_pause.isActive())
            m_pause.start(200);
    });
}

void Draft::store()
{
    Json draft;
    if (m_document.isModified() && !m_discarded)
        draft = api::encode(
            StoredDraft{kDraftVersion, m_document.file(), m_document.savedText(), m_document.text()});
    m_writer.start([path = m_path, draft = std::move(draft)] {
        try {
            if (draft.is_null())
                removeTree(path);
            else
                replaceFile(path, jsonText(draft), 0600);
        } catch (const Error& error) {
            qWarning("%s", error.what());
        }
    });
}

void Draft::flush()
{
    store();
    m_writer.waitForDone();
}

void Draft::discard()
{
    m_discarded = true;
    flush();
}

} // namespace trainyard
