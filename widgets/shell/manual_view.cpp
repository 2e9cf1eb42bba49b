#include "shell/manual_view.h"

#include "base/process.h"
#include "kit/text.h"
#include "kit/theme.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QTextTable>

namespace trainyard {
namespace {

// As GitHub names a heading in a link.
QString anchorOf(const QString& heading)
{
    static const QRegularExpression dropped(QStringLiteral("[^\\w -]"));
    return heading.toLower().remove(dropped).replace(' ', '-');
}

} // namespace

ManualView::ManualView()
{
    setAccessibleName(tr("Manual"));
    setOpenExternalLinks(true);
    document()->setDocumentMargin(Theme::kMargin);
    connect(this, &QTextBrowser::sourceChanged, this, &ManualView::restyle);
    const QString contents = qs(siblingProgram("../share/doc/trainyard/docs/README.md").lexically_normal());
    if (QFileInfo::exists(contents))
        setSource(QUrl::fromLocalFile(contents));
    else
        setPlainText(tr("The manual is not installed. It belongs in %1.").arg(QFileInfo(contents).path()));
}

QVariant ManualView::loadResource(int type, const QUrl& name)
{
    const QVariant content = QTextBrowser::loadResource(type, name);
    QImage picture =
        type == QTextDocument::ImageResource ? QImage::fromData(content.toByteArray()) : QImage();
    const int room = viewport()->width() - 4 * Theme::kMargin;
    return picture.width() > room && room > 0 ? picture.scaledToWidth(room, Qt::SmoothTransformation)
                                              : content;
}

// Qt's Markdown leaves headings and tables cramped, and makes no anchors.
void ManualView::restyle(const QUrl& page)
{
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorderBrush(Theme::colours().border);
            format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            format.setCellPadding(6);
            format.setCellSpacing(0);
            table->setFormat(format);
        }
    }
    QTextBlock wanted;
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        if (format.headingLevel() == 0)
            continue;
        format.setTopMargin(Theme::kMargin);
        format.setBottomMargin(Theme::kGap);
        QTextCursor(block).setBlockFormat(format);
        if (anchorOf(block.text()) == page.fragment())
            wanted = block;
    }
    if (wanted.isValid()) {
        moveCursor(QTextCursor::End);
        setTextCursor(QTextCursor(wanted));
    }
}

} // namespace trainyard
