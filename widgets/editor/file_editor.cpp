#include "editor/file_editor.h"

#include "kit/text.h"

#include <QFileInfo>
#include <QSaveFile>

namespace trainyard {
namespace {

constexpr std::size_t kMostEditedBytes = std::size_t{4} << 20U;

} // namespace

FileEditor::FileEditor(fs::path file) : SourceEditor(Language::Python), m_file(std::move(file))
{
    const auto follow = [this] {
        if (bytes() == m_loaded)
            load();
    };
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, follow);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, follow);
    m_watcher.addPath(qs(m_file.parent_path()));
    load();
    SendScintilla(SCI_EMPTYUNDOBUFFER);
}

void FileEditor::load()
{
    const QFileInfo info(qs(m_file));
    m_loaded = info.isFile() && info.isReadable() ? readRange(m_file, 0, kMostEditedBytes) : "";
    showBytes(m_loaded);
    setReadOnly(!info.isFile() || !info.isWritable() || m_loaded.size() == kMostEditedBytes);
    // Saving by a rename ends the watch.
    if (info.isFile() && m_watcher.files().isEmpty())
        m_watcher.addPath(qs(m_file));
}

bool FileEditor::write(const fs::path& file)
{
    QSaveFile output(qs(file));
    output.setDirectWriteFallback(true);
    if (output.open(QIODevice::WriteOnly) && output.write(QByteArray::fromStdString(bytes())) >= 0 &&
        output.commit())
        return true;
    emit failed(tr("Cannot save %1: %2.").arg(qs(file), output.errorString()));
    return false;
}

void FileEditor::commit()
{
    if (bytes() == m_loaded)
        return;
    const bool conflicts =
        QFileInfo::exists(qs(m_file)) && readRange(m_file, 0, kMostEditedBytes) != m_loaded;
    const fs::path target =
        conflicts ? fs::path(m_file).replace_extension(phrase("edited-%1.py", randomHex(4))) : m_file;
    if (!write(target))
        return;
    load();
    emit saved();
    if (conflicts)
        emit failed(tr("%1 was changed by another program, so your edits were saved as %2.")
                        .arg(qs(m_file.filename()), qs(target.filename())));
}

} // namespace trainyard
