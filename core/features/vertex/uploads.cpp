#include "features/vertex/uploads.h"

#include <QByteArray>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QtEndian>

#include <fcntl.h>
#include <isa-l/crc.h>

namespace trainyard::vertex {
namespace {

// Appends to a file, and keeps its CRC-32C, which the clients check.
class Draft {
public:
    explicit Draft(fs::path path, std::uint32_t crc = UINT32_MAX)
        : m_path(std::move(path)), m_file(openFile(m_path, O_WRONLY | O_CREAT | O_APPEND)), m_crc(crc)
    {
    }

    void add(std::string_view bytes)
    {
        writeAll(m_file, bytes, m_path);
        m_crc = ::crc32_iscsi(reinterpret_cast<unsigned char*>(const_cast<char*>(bytes.data())),
                              static_cast<int>(bytes.size()), m_crc);
    }

    std::uint32_t state() const { return m_crc; }

    std::string checksum() const
    {
        const quint32 bytes = qToBigEndian(~m_crc);
        return QByteArray(reinterpret_cast<const char*>(&bytes), sizeof bytes).toBase64().toStdString();
    }

private:
    fs::path m_path;
    FileDescriptor m_file;
    std::uint32_t m_crc;
};

// Splits a body of two parts: the description, which it returns, and the content.
Json readRelatedParts(const Request& request, Draft& draft)
{
    constexpr std::size_t kLongestHead = 1U << 20U;
    static const QRegularExpression boundaryForm(R"re(boundary="?([^";]+))re");
    static const QRegularExpression headForm(
        R"(\A\s*(--\S+)(\r?\n)(?:[^\r\n]+\2)*\2(.*?)\2\1\2((?:[^\r\n]+\2)*)\2)",
        QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression typeForm(R"(content-type: *([^\r\n]+))",
                                             QRegularExpression::CaseInsensitiveOption);
    const std::string boundary =
        boundaryForm.match(QString::fromStdString(request.header("Content-Type"))).captured(1).toStdString();
    Json description;
    std::string closing;
    std::string pending;
    request.readBody([&](std::string_view bytes) {
        pending += bytes;
        if (closing.empty()) {
            const auto head = headForm.match(QString::fromLatin1(pending.data(), std::ssize(pending)));
            if (!head.hasMatch() && pending.size() > kLongestHead)
                throw badInput("The upload does not start with a description of the object.");
            if (!head.hasMatch())
                return;
            description = parseJson(head.captured(3).toLatin1().toStdString(), "The object's description");
            description.emplace("contentType", typeForm.match(head.captured(4)).captured(1).toStdString());
            closing = phrase("%1--%2--", head.captured(2).toStdString(), boundary);
            pending.erase(0, head.capturedEnd());
        }
        // The end may be the closing line, with a line break after it.
        const std::size_t safe = pending.size() - std::min(pending.size(), closing.size() + 2);
        draft.add(std::string_view(pending).substr(0, safe));
        pending.erase(0, safe);
    });
    const auto end = closing.empty() ? std::string::npos : pending.rfind(closing);
    if (end == std::string::npos)
        throw badInput("The upload was cut short.");
    draft.add(std::string_view(pending).substr(0, end));
    return description;
}

Response store(const Call& call, const Request& conditions, Json description, const fs::path& file,
               const std::string& checksum)
{
    if (!checksum.empty() && description.value("crc32c", checksum) != checksum)
        throw badInput("The upload does not have the checksum that was announced.");
    if (textAt(description, "contentEncoding") == "gzip")
        throw Unsupported("Upload it without a content_encoding: objects are served as they were stored.");
    description["crc32c"] = checksum.empty() ? Json() : Json(checksum);
    const Objects objects(call.service.storage, call.part());
    const std::string name = description.value("name", conditions.text("name"));
    // A condition must still hold when the object is replaced.
    static std::mutex conditional;
    std::unique_lock lock(conditional, std::defer_lock);
    if (std::ranges::any_of(keysOf(conditions.query),
                            [](const std::string& key) { return key.starts_with("if"); })) {
        lock.lock();
        if (auto refusal = unmetCondition(conditions, objects.find(name)))
            return *refusal;
    }
    return objectView(call.part(), objects.put(name, file, objectFacts(description)));
}

fs::path sessionOf(fs::path draft)
{
    return draft += ".json";
}

Response beginResumable(const Call& call)
{
    const Request& request = call.request;
    const std::string id = randomHex(32);
    Json description = request.json();
    if (!request.header("X-Upload-Content-Type").empty())
        description.emplace("contentType", request.header("X-Upload-Content-Type"));
    writeFile(
        sessionOf(draftPath(call.service.storage.workspace, id)),
        jsonText({{"description", description}, {"query", request.query}, {"crc", UINT32_MAX}, {"size", 0}}));
    Response response(Json::object());
    response.headers["Location"] =
        phrase("http://%1%2upload/storage/v1/b/%3/o?uploadType=resumable&upload_id=%4",
               request.header("Host"), kCloudPrefix, call.part(), id);
    return response;
}

Response continueResumable(const Call& call)
{
    static const QRegularExpression rangeForm(R"(\Abytes (?:(\d+)--?\d+|\*)/(?:(\d+)|\*)\z)");
    const Request& request = call.request;
    const fs::path file = draftPath(call.service.storage.workspace, request.text("upload_id"));
    if (!fs::exists(sessionOf(file)))
        throw Error(ErrorCode::NotFound,
                    "That upload has ended, or the engine was started again since it began.");
    const auto discard = [&] {
        removeTree(file);
        removeTree(sessionOf(file));
    };
    if (request.method == "DELETE") {
        discard();
        return failure(499, "The upload was cancelled.");
    }
    Json session = parseJson(readFile(sessionOf(file)), "The upload");
    const auto range = rangeForm.match(QString::fromStdString(request.header("Content-Range")));
    const std::uint64_t received = session.at("size");
    if (range.captured(1).toULongLong() > received)
        throw badInput(phrase("The upload has %1 bytes so far, so it cannot go on after them.", received));
    Draft draft(file, session.at("crc"));
    // A piece that was cut short is sent again.
    fs::resize_file(file, received);
    std::uint64_t repeated = received - range.captured(1).toULongLong();
    request.readBody([&](std::string_view bytes) {
        const std::size_t known = std::min<std::uint64_t>(repeated, bytes.size());
        repeated -= known;
        draft.add(bytes.substr(known));
    });
    const std::uint64_t size = sizeOrZero(file);
    if (!range.hasMatch() || (!range.captured(2).isEmpty() && range.captured(2).toULongLong() == size)) {
        const auto atEnd = qScopeGuard(discard);
        return store(call, {.query = session.at("query")}, session.at("description"), file, draft.checksum());
    }
    session.update({{"crc", draft.state()}, {"size", size}});
    writeFile(sessionOf(file), jsonText(session));
    Response incomplete("text/plain", std::string());
    incomplete.status = 308;
    if (size > 0)
        incomplete.headers["Range"] = phrase("bytes=0-%1", size - 1);
    return incomplete;
}

} // namespace

Json objectView(const std::string& bucket, const Object& object)
{
    Json view = {{"kind", "storage#object"},
                 {"id", phrase("%1/%2/%3", bucket, object.name, object.generation)},
                 {"bucket", bucket},
                 {"name", object.name},
                 {"size", toText(object.size)},
                 {"generation", toText(object.generation)},
                 {"metageneration", "1"},
                 {"etag", toText(object.generation)},
                 {"contentType", "application/octet-stream"},
                 {"storageClass", "STANDARD"},
                 {"timeCreated", timestamp(object.modified())},
                 {"updated", timestamp(object.modified())}};
    view.update(objectFacts(object.facts));
    return view;
}

Json objectFacts(const Json& description)
{
    return picked(description, {"contentType", "crc32c", "metadata", "cacheControl", "contentDisposition",
                                "contentLanguage"});
}

std::optional<Response> unmetCondition(const Request& request, const std::optional<Object>& object)
{
    const std::string generation = toText(object ? object->generation : 0);
    const auto differs = [&](const char* name) {
        return request.query.contains(name) && request.text(name) != generation;
    };
    if (differs("ifGenerationMatch") || request.text("ifGenerationNotMatch") == generation)
        return failure(412, "The object does not have the generation that the request asks for.");
    if (differs("generation"))
        return failure(404, "Earlier generations of an object are not kept.");
    return std::nullopt;
}

Response upload(Call& call)
{
    const Request& request = call.request;
    const std::string type = request.text("uploadType");
    if (request.query.contains("upload_id"))
        return continueResumable(call);
    if (type == "resumable")
        return beginResumable(call);
    const fs::path file =
        draftPath(call.service.storage.workspace, type == "draft" ? request.text("draft") : randomHex(32));
    const auto discard = qScopeGuard([&] { removeTree(file); });
    if (type == "draft")
        return store(call, request, request.json(), file, {});
    Draft draft(file);
    Json description = {{"contentType", request.header("Content-Type")}};
    if (type == "multipart")
        description = readRelatedParts(request, draft);
    else
        request.readBody([&](std::string_view bytes) { draft.add(bytes); });
    return store(call, request, description, file, draft.checksum());
}

} // namespace trainyard::vertex
