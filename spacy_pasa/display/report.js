document.addEventListener("DOMContentLoaded", () => {
  const byId = (id) => document.getElementById(id);
  const fold = (text) => text.normalize("NFKC").toLowerCase();
  const sections = [...document.querySelectorAll("details")];
  // Without white space, so that a word is found across a hard line break.
  const haystacks = sections.map((section) => {
    const text = [...section.querySelectorAll(".packed")].map((block) => block.textContent).join("");
    return `${fold(text).replace(/\s/g, "")} ${fold(section.dataset.terms)}`;
  });

  async function unpack(block) {
    const bytes = Uint8Array.from(atob(block.dataset.figures), (character) => character.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    block.innerHTML = await new Response(stream).text();
    block.removeAttribute("data-figures");
  }

  const nearView = new IntersectionObserver(
    (entries) => {
      for (const { isIntersecting, target } of entries) {
        if (isIntersecting) {
          nearView.unobserve(target);
          unpack(target);
        }
      }
    },
    { rootMargin: "600px" },
  );
  for (const section of sections) {
    section.addEventListener("toggle", () => {
      for (const block of section.querySelectorAll("[data-figures]")) {
        if (section.open) nearView.observe(block);
        else nearView.unobserve(block);
      }
    });
  }

  function search() {
    const words = fold(byId("search").value).split(/\s+/);
    sections.forEach((section, i) => {
      section.hidden = !words.every((word) => haystacks[i].includes(word));
    });
    const shown = sections.filter((section) => !section.hidden).length;
    byId("count").value = `${shown.toLocaleString("en")} of ${sections.length.toLocaleString("en")}`;
  }

  byId("search").addEventListener("input", search);
  byId("open").addEventListener("click", () => sections.forEach((section) => (section.open = !section.hidden)));
  byId("close").addEventListener("click", () => sections.forEach((section) => (section.open = false)));
  search();
  if (sections.length) sections[0].open = true;
});
