<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>StudentLens</name>
    <message>
      <source>The project changed while this was running. Please do it again.</source>
      <translation>运行期间项目已被更改，请重新操作一次。</translation>
    </message>
    <message>
      <source>The project holds data that this release cannot read. Install the latest release of StudentLens, or open a saved copy of the project.</source>
      <translation>项目中有当前版本无法读取的数据。请安装最新版学情镜，或打开之前保存的副本。</translation>
    </message>
    <message>
      <source>The project “{file}” could not be saved: its folder is read-only, full or no longer there. Earlier work is kept. Use File &gt; Save a copy to put it in another folder, and open that copy.</source>
      <translation>无法保存项目“{file}”：所在文件夹只读、已满或已不存在。之前的工作仍然保留。请用“文件 &gt; 保存副本”存到其他文件夹，再打开该副本。</translation>
    </message>
    <message>
      <source>“{file}” could not be opened, because its folder denies access or cannot be reached.</source>
      <translation>无法打开“{file}”：所在文件夹拒绝访问或无法连接。</translation>
    </message>
    <message>
      <source>“{file}” is damaged or is not a StudentLens project. Open a saved copy instead. The file was not changed.</source>
      <translation>“{file}”已损坏，或不是学情镜项目。请改为打开之前保存的副本。该文件未被改动。</translation>
    </message>
    <message>
      <source>“{file}” is open in a StudentLens window. Work in that window, or close it first.</source>
      <translation>“{file}”已在一个学情镜窗口中打开。请在那个窗口中继续，或先将其关闭。</translation>
    </message>
    <message>
      <source>“{file}” was not found. It may have been moved or renamed.</source>
      <translation>找不到“{file}”，它可能已被移动或改名。</translation>
    </message>
    <message>
      <source>“{file}” was saved by a newer release of StudentLens. Install that release to open it. The file was not changed.</source>
      <translation>“{file}”由更新版本的学情镜保存，请安装新版本后再打开。该文件未被改动。</translation>
    </message>
  </context>
</TS>
