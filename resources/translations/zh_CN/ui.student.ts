<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>StudentLens</name>
    <message>
      <source>Delete this student…</source>
      <translation>删除该学生…</translation>
    </message>
    <message>
      <source>Delete {student} from this project for good?

Their records, answers and your decisions about them are erased. The undo history and the last inference run are cleared too, because they hold copies. This cannot be undone.

Your Excel files, exports and saved copies of the project are not touched.</source>
      <translation>要从本项目中永久删除 {student} 吗？

该学生的记录、答题数据以及相关的处理结果都会被清除。撤销历史和上次推理结果中存有副本，也会一并清空。此操作无法撤销。

您的 Excel 原文件、已导出的文件和项目副本不受影响。</translation>
    </message>
    <message>
      <source>Deleting</source>
      <translation>正在删除</translation>
    </message>
    <message>
      <source>Find a student: id or name</source>
      <translation>查找学生：学号或姓名</translation>
    </message>
    <message>
      <source>Hide sensitive values</source>
      <translation>隐藏敏感内容</translation>
    </message>
    <message>
      <source>No student matches “{query}”.</source>
      <translation>没有与“{query}”匹配的学生。</translation>
    </message>
    <message>
      <source>Nothing is recorded.</source>
      <translation>没有记录。</translation>
    </message>
    <message>
      <source>Records</source>
      <translation>记录</translation>
    </message>
    <message>
      <source>Sensitive information, if there is any, is hidden.</source>
      <translation>敏感信息（如有）已隐藏。</translation>
    </message>
    <message>
      <source>Show sensitive values</source>
      <translation>显示敏感内容</translation>
    </message>
    <message>
      <source>Strike this record out</source>
      <translation>作废这条记录</translation>
    </message>
    <message>
      <source>The copy that was kept for the older release holds them too, and is deleted: {files}</source>
      <translation>升级时为旧版本保留的副本也含有该生的信息，将一并删除：{files}</translation>
    </message>
    <message>
      <source>The correction is kept in this project, through later imports too. Your Excel file is not changed.</source>
      <translation>更正保存在本项目中，以后重新导入也会保留。您的 Excel 原文件不会被改动。</translation>
    </message>
    <message>
      <source>The right value is</source>
      <translation>正确的值是</translation>
    </message>
  </context>
</TS>
